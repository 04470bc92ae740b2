"""What sets each target apart. In flags, {kit} is its kit's folder, and {source} is SSC's."""

from typing import NamedTuple

import libraries


class Recipe(NamedTuple):
    archiver: str
    machine: tuple[str, str]  # Meson's system and family of processors
    libraries: list[libraries.Library]
    compile_flags: str
    link_flags: str
    notices: list[str]  # Debian's packages of the toolchain that leave code in every program


# The first 8 MB of the stack are for the roots: see runtime/os/web/collector.c.
WEB = Recipe(
    "llvm-ar-14", ("wasi", "wasm32"), [libraries.COLLECTOR, libraries.FREETYPE],
    """--target=wasm32-wasi -mbulk-memory -mmutable-globals -mnontrapping-fptoint -msign-ext
       -ftls-model=local-exec -mllvm -enable-emscripten-sjlj""",
    """-B{kit}/lib -lfreetype -lgc -mexec-model=reactor
       -Wl,--stack-first,-z,stack-size=25165824,--max-memory=2147483648
       -Wl,--export=__stack_pointer,--export=ssc_roots,--export-table
       -Wl,--strip-all""",
    ["wasi-libc"])

# The stack's size is SSC_STACK_SIZE.
WINDOWS = Recipe(
    "x86_64-w64-mingw32-ar", ("windows", "x86_64"),
    [libraries.COLLECTOR, libraries.FREETYPE, libraries.RESAMPLER, libraries.SDL_FOR_WINDOWS,
     libraries.MIXER],
    "-D__USE_MINGW_ANSI_STDIO=1 -D_USE_MATH_DEFINES -DGC_NOT_DLL -DDECLSPEC= -DSDL_MAIN_HANDLED",
    """{kit}/lib/manifest.o -lfreetype -lSDL2_mixer -lSDL2 -lsamplerate -lgc -static -s
       -limm32 -lole32 -loleaut32 -lsetupapi -luuid -lversion -lwinmm -lgdi32 -ldinput8
       -Wl,--stack,74973184,--no-insert-timestamp""",
    ["mingw-w64-common"])

LINUX = Recipe(
    "ar", ("linux", ""), [libraries.COLLECTOR, libraries.FREETYPE, libraries.MIXER],
    """-isystem /usr/include/SDL2 -include {source}/runtime/os/posix/old_glibc.h
       -ffunction-sections -fdata-sections""",
    "-lfreetype -lSDL2_mixer -lgc -Wl,--as-needed,--gc-sections -lm -s", [])

RECIPES = {"web": WEB, "windows": WINDOWS, "linux": LINUX}

# For a Linux program that reads models by paths that it works out. It goes before the runtime.
IMPORTER_FLAGS = """-Wl,--undefined=ssc_import_model,--undefined=ssc_import_geometry
    {kit}/runtime/runtime/libssc-importer.a -l:libjansson.a -lassimp"""
