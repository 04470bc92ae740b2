#include "driver/target.h"

#include <strings.h>

#include "base/text.h"
#include "driver/configuration.h"

const BuildTarget native_target = {
    .compiler = SSC_DEFAULT_CC,
    .compile_flags = "-O2 " SSC_SANITIZER_FLAGS,
    .link_flags = SSC_LINKER_FLAGS " -Wl,--as-needed",
    .parts = (const RuntimePart[]){SSC_LINK_TABLE{0}},
    .executable_flags = "-Wl,--gc-sections -lm",
    .executable_suffix = "",
    .has_packages = true,
};

static const RuntimePart no_parts[] = {{0}};
static const RuntimePart windows_parts[] = {{"gpu", "-mwindows"}, // so there is no console
                                            {"compute", "-l:libgomp.a -l:libwinpthread.a"},
                                            {0}};
static const RuntimePart linux_parts[] = {
    {"gpu", "-lSDL2"}, {"sound", "-lSDL2"}, {"compute", "-l:libgomp.a"}, {0}};

static const BuildTarget shipping_targets[] = {
    {"web", "clang-14", .parts = no_parts, .executable_suffix = ".html", .is_page = true},
    {"windows", "x86_64-w64-mingw32-gcc-win32", .parts = windows_parts,
     .executable_suffix = ".exe"},
    {"linux", "gcc", .parts = linux_parts, .executable_suffix = "", .has_packages = true},
};

const BuildTarget *target_named(const char *name) {
    for (int i = 0; i < COUNT_OF(shipping_targets); i++)
        if (same_text(name, shipping_targets[i].name)) return &shipping_targets[i];
    return NULL;
}

const BuildTarget *target_of_output(const char *path) {
    const char *suffix = strrchr(path, '.');
    for (int i = 0; suffix && i < COUNT_OF(shipping_targets); i++)
        if (strcasecmp(suffix, shipping_targets[i].executable_suffix) == 0)
            return &shipping_targets[i];
    return &native_target;
}
