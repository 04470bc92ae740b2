// The window is a canvas that fills the page, so its size is not the program's to choose.
#include "platform/window.h"
#include "core/context.h"
#include "os/web.h"

SSC_FROM_PAGE(show_canvas) void ssc_page_show_canvas(void);
SSC_FROM_PAGE(fit_canvas) void ssc_page_fit_canvas(ssc_ivec2 *size);
SSC_FROM_PAGE(set_title) void ssc_page_set_title(const char *bytes, size_t size);
SSC_FROM_PAGE(set_fullscreen) void ssc_page_set_fullscreen(bool on);
SSC_FROM_PAGE(is_fullscreen) bool ssc_page_is_fullscreen(void);

static bool is_shown;

void ssc_platform_show_window(ssc_ivec2 size) {
    (void)size;
    ssc_page_show_canvas();
    is_shown = true;
}

bool ssc_platform_window_size(ssc_ivec2 *size) {
    if (is_shown) ssc_page_fit_canvas(size);
    return is_shown;
}

bool ssc_platform_resize_window(ssc_ivec2 size) {
    (void)size;
    return is_shown;
}

bool ssc_platform_window_is_seen(void) {
    return is_shown;
}

// The browser shows the canvas when the frame returns, and keeps the pace.
void ssc_platform_present(void) {
}

void ssc_set_vsync(bool on) {
    (void)on;
}

void ssc_set_window_title(SscString title) {
    ssc_page_set_title(title.bytes, (size_t)title.length);
}

void ssc_set_fullscreen(bool on) {
    ssc_page_set_fullscreen(on);
}

bool ssc_is_fullscreen(void) {
    return ssc_page_is_fullscreen();
}
