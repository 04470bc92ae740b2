"""How each library of a kit is built from its source."""

import os
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from commands import Word, quietly

CORES = len(os.sched_getaffinity(0))


class Kit(NamedTuple):
    target: str
    folder: Path
    compiler: str
    archiver: str
    flags: list[str]  # for all C

    def archive(self, name: str, source: Path, patterns: list[str], *flags: Word) -> None:
        """Compiles the files that the patterns match into a library."""
        files = [file for pattern in patterns for file in sorted(source.glob(pattern))]
        size = "-Os" if self.target == "web" else "-O2"
        with ThreadPoolExecutor(CORES) as pool:
            list(pool.map(lambda file: quietly(self.compiler, *self.flags, size, "-w", *flags, "-c",
                                               file, "-o", file.with_suffix(".o"), cwd=source),
                          files))
        library = self.folder / "lib" / f"lib{name}.a"
        library.unlink(missing_ok=True)
        quietly(self.archiver, "rcs", library, *(file.with_suffix(".o") for file in files))

    def take_headers(self, folder: Path, name: str = "") -> None:
        shutil.copytree(folder, self.folder / "include" / name, dirs_exist_ok=True)


def build_collector(kit: Kit, source: Path) -> None:
    """Programs have one thread. On the web, runtime/os/web stands in for Emscripten."""
    web = ["-D__EMSCRIPTEN__", "-DEMSCRIPTEN_TINY", "-D_WASI_EMULATED_SIGNAL",
           "-D_WASI_EMULATED_MMAN", "-DNO_CLOCK", "-DNO_GETENV", "-DSMALL_CONFIG"]
    kit.archive("gc", source, ["extra/gc.c"], "-Iinclude", "-DALL_INTERIOR_POINTERS",
                "-DNO_EXECUTE_PERMISSION", "-DNO_DEBUGGING", "-DGC_DISABLE_INCREMENTAL",
                "-DDONT_USE_ATEXIT", "-DDONT_USE_USER32_DLL", *(web if kit.target == "web" else []))
    kit.take_headers(source / "include", "gc")
    shutil.copy(source / "include" / "extra" / "gc.h", kit.folder / "include")


# By folder: the class of each module, and its name. They read TrueType, OpenType and WOFF.
FREETYPE_MODULES = {
    "autofit": "FT_Module_Class, autofit_module_class",
    "truetype": "FT_Driver_ClassRec, tt_driver_class",
    "cff": "FT_Driver_ClassRec, cff_driver_class",
    "psaux": "FT_Module_Class, psaux_module_class",
    "psnames": "FT_Module_Class, psnames_module_class",
    "pshinter": "FT_Module_Class, pshinter_module_class",
    "sfnt": "FT_Module_Class, sfnt_module_class",
    "smooth": "FT_Renderer_Class, ft_smooth_renderer_class",
}


def build_freetype(kit: Kit, source: Path) -> None:
    (source / "include" / "freetype" / "config" / "ftmodule.h").write_text(
        "".join(f"FT_USE_MODULE({module})\n" for module in FREETYPE_MODULES.values()))
    base = [f"src/base/ft{name}.c" for name in ("base", "bitmap", "debug", "init", "mm", "system")]
    modules = [f"src/{name}/{name}.c" for name in FREETYPE_MODULES]
    kit.archive("freetype", source, [*base, *modules, "src/gzip/ftgzip.c"], "-Iinclude",
                "-DFT2_BUILD_LIBRARY")
    kit.take_headers(source / "include")


def build_resampler(kit: Kit, source: Path) -> None:
    """SDL's own clicks between the blocks of music."""
    kit.archive("samplerate", source, ["src/*.c"], "-Iinclude", "-DENABLE_SINC_FAST_CONVERTER",
                "-DHAVE_STDBOOL_H", "-DCPU_CLIPS_POSITIVE=0", "-DCPU_CLIPS_NEGATIVE=0",
                '-DPACKAGE="libsamplerate"', '-DVERSION=""')
    shutil.copy(source / "include" / "samplerate.h", kit.folder / "include")


def build_sdl_for_windows(kit: Kit, source: Path) -> None:
    """SDL's own configuration for Windows needs no probing, and each file is empty where it does
    not belong."""
    configuration = source / "include" / "SDL_config_windows.h"
    unused = ["SDL_VIDEO_VULKAN", "SDL_VIDEO_OPENGL_EGL", "SDL_VIDEO_OPENGL_ES2",
              "SDL_JOYSTICK_WGI", "HAVE_WINDOWS_GAMING_INPUT_H"]
    configuration.write_text(configuration.read_text() + "#define HAVE_LIBSAMPLERATE_H 1\n"
                             + "".join(f"#undef {name}\n" for name in unused))
    parts = """atomic audio audio/directsound audio/disk audio/dummy audio/wasapi audio/winmm
        core/windows cpuinfo dynapi events file haptic haptic/windows hidapi joystick
        joystick/hidapi joystick/virtual joystick/windows libm loadso/windows render sensor
        sensor/dummy sensor/windows stdlib thread thread/windows timer timer/windows video
        video/dummy video/windows video/yuv2rgb""".split()
    files = ["src/*.c", "src/thread/generic/SDL_syscond.c", *(f"src/{part}/*.c" for part in parts)]
    # Its table of functions, for swapping in another SDL, would keep them all in the program.
    (source / "src" / "dynapi" / "SDL_dynapi.h").write_text("#define SDL_DYNAMIC_API 0\n")
    kit.archive("SDL2", source, files, "-Iinclude", "-DSDL_RENDER_DISABLED", "-DHAVE_LIBC")
    kit.take_headers(source / "include")


def build_mixer(kit: Kit, source: Path) -> None:
    """With its own decoders of WAV, FLAC, MP3 and Vorbis."""
    kit.archive("SDL2_mixer", source, ["src/*.c", "src/codecs/*.c"], "-Iinclude", "-Isrc",
                "-Isrc/codecs", "-DMUSIC_WAV", "-DMUSIC_FLAC_DRFLAC", "-DMUSIC_MP3_DRMP3",
                "-DMUSIC_OGG", "-DOGG_USE_STB")
    shutil.copy(source / "include" / "SDL_mixer.h", kit.folder / "include")


class Library(NamedTuple):
    package: str  # Debian's source package
    part: str  # of the runtime, that needs it
    build: Callable[[Kit, Path], None]


COLLECTOR = Library("libgc", "core", build_collector)
FREETYPE = Library("freetype", "text", build_freetype)
RESAMPLER = Library("libsamplerate", "gpu", build_resampler)
SDL_FOR_WINDOWS = Library("libsdl2", "gpu", build_sdl_for_windows)
MIXER = Library("libsdl2-mixer", "sound", build_mixer)
