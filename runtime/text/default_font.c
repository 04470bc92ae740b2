// The default font, copied from the system at build time. It is alone in this file, so that only
// programs that use it carry it.
//
// It is DejaVu Sans unless Meson's `font` option names another. The copyright notices and the
// licence are inside the font file, and so travel with it.
#include "ssc/assets.h"
#include "text/font_path.h"
#include "text/text.h"

SSC_EMBED(ssc_font_bytes, "\"" SSC_FONT_PATH "\"");

SscFont *ssc_default_font(void) {
    const char *problem = NULL;
    SscFont *font = ssc_font_open(ssc_font_bytes, SSC_FONT_SIZE, &problem);
    if (!font) ssc_fault(NULL, "cannot load the default font: %s", problem);
    return font;
}
