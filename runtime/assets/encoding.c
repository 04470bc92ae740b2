// Text files as Windows editors save them.
#include "assets/asset.h"
#include "core/heap.h"

#include <iconv.h>
#include <string.h>

static bool starts_with(SscAsset file, const char *mark) {
    return file.size >= strlen(mark) && memcmp(file.bytes, mark, strlen(mark)) == 0;
}

// Text that is not UTF-16 after all is left as it is.
static SscAsset from_utf16(SscAsset file) {
    size_t unread = file.size, room = 2 * file.size;
    char *text = ssc_heap_allocate(room, false, NULL), *to = text, *from = (char *)file.bytes;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) return file;
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    if (unread > 0) return file;
    file.bytes = (const unsigned char *)text;
    file.size = to - text;
    return file;
}

SscAsset ssc_asset_as_utf8(SscAsset file) {
    if (starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF")) return from_utf16(file);
    if (starts_with(file, "\xEF\xBB\xBF")) {
        file.bytes += 3;
        file.size -= 3;
    }
    return file;
}
