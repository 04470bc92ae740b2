// The default font, copied from the system at build time. It is alone in this file, so that only
// programs that use it carry it.
//
// It is DejaVu Sans unless Meson's `font` option names another. The copyright notices and the
// licence are inside the font file, and so travel with it.
#include "text/font_path.h"
#include "text/text.h"

__asm__(".pushsection .rodata\n"
        "ssc_font_start: .incbin \"" SSC_FONT_PATH "\"\n"
        "ssc_font_end:\n"
        ".popsection");

__attribute__((visibility("hidden"))) extern const unsigned char ssc_font_start[], ssc_font_end[];

SscFont *ssc_default_font(void) {
    const char *problem = NULL;
    size_t size = (uintptr_t)ssc_font_end - (uintptr_t)ssc_font_start;
    SscFont *font = ssc_font_open(ssc_font_start, size, &problem);
    if (!font) ssc_fault(NULL, "cannot load the default font: %s", problem);
    return font;
}
