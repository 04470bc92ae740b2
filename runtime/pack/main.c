// ssc-pack. It is a program of its own to keep assimp and SDL out of ssc.
#include "assets/packing.h"
#include "core/buffer.h"
#include "core/context.h"
#include "model/contents.h"
#include "platform/audio.h"

#include <assimp/cimport.h>
#include <stdio.h>

typedef struct {
    char verdict;
    SscBytes bytes;
} Result;

static const char *kinds, *path;
static Result result;

static bool has_at(SscAsset file, size_t at, const char *mark) {
    return at + strlen(mark) <= file.size && memcmp(file.bytes + at, mark, strlen(mark)) == 0;
}

static bool is_png_or_jpeg(SscAsset file) {
    return has_at(file, 0, "\x89PNG") || has_at(file, 0, "\xff\xd8\xff");
}

static SscBytes as_png(SscTexels texels) {
    SscBytes file = ssc_encode_png(texels.pixels->items, texels.size, 4, NULL);
    if (!file.bytes) ssc_fault(NULL, "out of memory");
    return file;
}

static Result pack_image(SscAsset file) {
    if (is_png_or_jpeg(file)) return (Result){.verdict = SSC_FIT_AS_IT_IS};
    SscTexels texels = ssc_decode_image(&file);
    return texels.pixels ? (Result){SSC_CONVERTED, as_png(texels)} : result;
}

// An image with a file of its own stays there, since other models may share it.
static void keep_map(SscModelMap *map, SscAsset file, SscTexels texels, SscSite site) {
    if (file.path) {
        map->path = (SscString){file.path, (ptrdiff_t)strlen(file.path)};
        return;
    }
    SscBytes image =
        is_png_or_jpeg(file) ? (SscBytes){(const char *)file.bytes, file.size} : as_png(texels);
    map->inner = ssc_string_of(image.bytes, image.size, site);
}

// assimp has a format of its own called .raw, which is not Braid's.
static bool is_model(SscAsset file) {
    const char *extension = ssc_file_extension(file.path);
    return *extension && aiIsExtensionSupported(extension) && !ssc_has_extension(file, "raw");
}

// Other encodings in a WAV file, such as ADPCM, are more than browsers read.
static bool is_common_sound(SscAsset file) {
    enum { ENCODING = 20, WHOLE_NUMBERS = 1, FLOATS = 3 };
    if (has_at(file, 8, "WAVEfmt ") && file.size > ENCODING)
        return file.bytes[ENCODING] == WHOLE_NUMBERS || file.bytes[ENCODING] == FLOATS;
    bool is_opus_for_web = has_at(file, 28, "OpusHead") && strchr(kinds, SSC_PACK_WEB);
    return has_at(file, 28, "\1vorbis") || is_opus_for_web || has_at(file, 0, "fLaC") ||
           has_at(file, 0, "ID3") || ssc_has_extension(file, "mp3");
}

// The reader of modules would take many a file for one, so those go by their names.
static bool is_other_sound(SscAsset file) {
    static const char *const extensions[] = {"aif", "aiff", "it",  "mid", "midi",
                                             "mod", "s3m",  "voc", "xm",  NULL};
    for (int i = 0; extensions[i]; i++)
        if (ssc_has_extension(file, extensions[i])) return true;
    return has_at(file, 8, "WAVE") || has_at(file, 0, "OggS");
}

static Result pack_sound(SscAsset file) {
    bool is_for_web = strchr(kinds, SSC_PACK_WEB), is_common = is_common_sound(file);
    if (is_common && !is_for_web) return (Result){.verdict = SSC_FIT_AS_IT_IS};
    if (!is_common) {
        SscBytes wav = ssc_audio_as_wav(file, NULL);
        file.bytes = (const unsigned char *)wav.bytes;
        file.size = wav.size;
    }
    SscBuffer *packed = ssc_allocate(sizeof *packed);
    ssc_buffer_start(packed, NULL);
    if (is_for_web) {
        SscSoundFacts facts = ssc_audio_facts(file, NULL);
        ssc_buffer_add(packed, (const char *)&facts, sizeof facts);
    }
    ssc_buffer_add(packed, (const char *)file.bytes, file.size);
    return (Result){SSC_CONVERTED, {packed->bytes, packed->length}};
}

static void pack_file(void) {
    SscAsset file = ssc_asset_find(path, false);
    if (file.size == 0) return;
    if (strchr(kinds, SSC_PACK_MODELS) && is_model(file))
        result = (Result){SSC_CONVERTED, ssc_pack_model(ssc_import_model(file, keep_map, NULL))};
    else if (strchr(kinds, SSC_PACK_SOUNDS) && (is_common_sound(file) || is_other_sound(file)))
        result = pack_sound(file);
    else if (strchr(kinds, SSC_PACK_IMAGES))
        result = pack_image(file);
}

static void pack_all(void) {
    const SscOptions *options = &ssc_runtime()->options;
    if (options->argument_count == 0) ssc_fault(NULL, "usage: ssc-pack -- KINDS PATH…");
    kinds = options->arguments[0];
    if (strchr(kinds, SSC_PACK_SOUNDS)) ssc_audio_open(true);
    for (int i = 1; i < options->argument_count; i++) {
        path = options->arguments[i];
        result = (Result){.verdict = SSC_NOT_MEDIA};
        ssc_protect(pack_file);
        uint32_t size = (uint32_t)result.bytes.size;
        putchar(result.verdict);
        fwrite(&size, sizeof size, 1, stdout);
        if (size) fwrite(result.bytes.bytes, size, 1, stdout);
    }
    if (strchr(kinds, SSC_PACK_SOUNDS)) ssc_audio_close();
}

int main(int argc, char **argv) {
    static const SscProgram program = {.name = "ssc-pack", .setup = pack_all};
    return ssc_main(&program, argc, argv);
}
