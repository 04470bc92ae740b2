#include "driver/target.h"

#include "driver/configuration.h"

const BuildTarget native_target = {
    .compiler = SSC_DEFAULT_CC,
    .compile_flags = "-O2 " SSC_SANITIZER_FLAGS,
    .link_flags = SSC_LINKER_FLAGS " -Wl,--as-needed",
    .pkg_config = "pkg-config",
    .runtime_archive = "libssc.a",
    .parts = (const RuntimePart[]){SSC_LINK_TABLE{0}},
    .executable_flags = "-Wl,--gc-sections -lm",
    .executable_suffix = "",
};
