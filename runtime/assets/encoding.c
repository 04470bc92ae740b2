// Text files as Windows editors save them. This is apart from asset.c, since it needs SDL.
#include "assets/asset.h"
#include "core/heap.h"

#include <SDL.h>

static bool starts_with(SscAsset file, const char *mark) {
    return file.size >= strlen(mark) && memcmp(file.bytes, mark, strlen(mark)) == 0;
}

SscAsset ssc_asset_as_utf8(SscAsset file) {
    if (starts_with(file, "\xEF\xBB\xBF")) {
        file.bytes += 3;
        file.size -= 3;
    } else if (starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF")) {
        char *text = SDL_iconv_string("UTF-8", "UTF-16", (const char *)file.bytes, file.size);
        if (!text) return file;
        file.size = strlen(text);
        file.bytes = memcpy(ssc_heap_allocate(file.size + 1, false, NULL), text, file.size + 1);
        SDL_free(text);
    }
    return file;
}
