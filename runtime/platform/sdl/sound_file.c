// What SDL2_mixer does not tell of a file: whether it is whole, and its rate.
#include "core/heap.h"
#include "platform/sdl/audio.h"

enum { OGG_HEADER = 27 };

static bool has_at(const SscAsset *file, size_t at, const char *mark) {
    return at + 4 <= file->size && memcmp(file->bytes + at, mark, 4) == 0;
}

static Uint32 little_endian_at(const SscAsset *file, size_t at) {
    Uint32 number = 0;
    if (at + sizeof number <= file->size) memcpy(&number, file->bytes + at, sizeof number);
    return SDL_SwapLE32(number);
}

// Writers often count the header into the size, and those that stream give a huge one.
static bool is_cut_wav(const SscAsset *file) {
    enum { HEADER = 44, UNKNOWN = 0x7F000000 };
    if (file->size < HEADER || !has_at(file, 0, "RIFF")) return false;
    Uint32 size = little_endian_at(file, 4);
    return size < UNKNOWN && size > file->size + HEADER;
}

// A page's header ends with the count of its segments, and their sizes follow.
static size_t ogg_page_end(const SscAsset *file, size_t start) {
    size_t sizes = start + OGG_HEADER;
    size_t count = sizes <= file->size ? file->bytes[sizes - 1] : 0, end = sizes + count;
    for (size_t i = sizes; i < sizes + count && i < file->size; i++)
        end += file->bytes[i];
    return end;
}

static bool is_cut_ogg(const SscAsset *file) {
    size_t end = 0;
    while (has_at(file, end, "OggS"))
        end = ogg_page_end(file, end);
    return end > file->size;
}

// SDL2_mixer would play what there is of a cut file.
void ssc_check_whole(const char *kind, const SscAsset *file, SscSite site) {
    if (is_cut_wav(file) || is_cut_ogg(file)) ssc_asset_fault(kind, file, "it is cut short", site);
}

// Each of the next three gives where the file's rate is, or 0 for a file of another format.
static size_t wav_rate_at(const SscAsset *file) {
    if (!has_at(file, 0, "RIFF")) return 0;
    size_t chunk = 12;
    while (chunk < file->size && !has_at(file, chunk, "fmt "))
        chunk += 8 + ((little_endian_at(file, chunk + 4) + (size_t)1) & ~(size_t)1);
    return chunk + 16 <= file->size ? chunk + 12 : 0;
}

// Streams that follow one another in a file each have a rate.
static size_t vorbis_rate_at(const SscAsset *file) {
    enum { SERIAL = 14, FIRST_PAGE = 58 };
    if (!has_at(file, 0, "OggS") || !has_at(file, 28, "\1vor")) return 0;
    for (size_t page = 0; has_at(file, page, "OggS"); page = ogg_page_end(file, page))
        if (little_endian_at(file, page + SERIAL) != little_endian_at(file, SERIAL)) return 0;
    return ogg_page_end(file, 0) == FIRST_PAGE ? 40 : 0;
}

static size_t flac_rate_at(const SscAsset *file) {
    return has_at(file, 0, "fLaC") && file->size >= 22 ? 18 : 0;
}

static void put_little_endian(Uint8 *at, Uint32 number) {
    number = SDL_SwapLE32(number);
    memcpy(at, &number, sizeof number);
}

// RFC 3533, section 6.
static void renew_ogg_checksum(Uint8 *page, size_t size) {
    enum { CHECKSUM = 22, POLYNOMIAL = 0x04c11db7 };
    Uint32 sum = 0;
    put_little_endian(page + CHECKSUM, 0);
    for (size_t i = 0; i < size; i++) {
        sum ^= (Uint32)page[i] << 24;
        for (int bit = 0; bit < 8; bit++)
            sum = sum << 1 ^ (sum >> 31 ? POLYNOMIAL : 0);
    }
    put_little_endian(page + CHECKSUM, sum);
}

// FLAC's rate is the top 20 bits of a big-endian word.
int ssc_relabel_rate(SscAsset *file, int rate) {
    size_t in_flac = flac_rate_at(file), in_vorbis = vorbis_rate_at(file);
    size_t at = in_flac + in_vorbis + wav_rate_at(file);
    Uint32 word = little_endian_at(file, at), own = in_flac ? SDL_Swap32(word) >> 12 : word;
    if (!at || own == (Uint32)rate || own < SSC_LOWEST_RATE || own > SSC_HIGHEST_RATE) return rate;
    Uint8 *copy = memcpy(ssc_heap_allocate(file->size, false, NULL), file->bytes, file->size);
    put_little_endian(copy + at, in_flac
                                     ? SDL_Swap32((Uint32)rate << 12 | (SDL_Swap32(word) & 0xfff))
                                     : (Uint32)rate);
    if (in_vorbis) renew_ogg_checksum(copy, ogg_page_end(file, 0));
    file->bytes = copy;
    return (int)own;
}
