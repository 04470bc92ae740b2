"""`ssc setup TARGET`: fills the target's kit. What is there already is not built again.

Usage: set_up.py TARGET KIT COMPILER STAMP FONT
"""

import hashlib
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import libraries
from commands import Failure, locked, quietly
from libraries import Kit
from recipes import IMPORTER_FLAGS, RECIPES, Recipe
from sources import Sources

SOURCE = Path(__file__).resolve().parent.parent

CREDITS = {
    "core": "This program was made with SSC, and holds the following work of others.\n"
            "If it shows the Stanford bunny, that is by the Stanford University Computer Graphics\n"
            "Laboratory, and may not be used commercially.\n\n",
    "text": "Portions of this software are copyright The FreeType Project.\n"
            "All rights reserved.\n\n",
}


def words_of(flags: str, kit: Path) -> list[str]:
    return [word.format(kit=kit, source=SOURCE) for word in flags.split()]


def write_if_changed(path: Path, text: str) -> bool:
    """A new time on the file would have things built again."""
    has_changed = not path.exists() or path.read_text("utf-8") != text
    if has_changed:
        path.write_text(text, "utf-8")
    return has_changed


def copy_headers(kit: Kit) -> None:
    """The system's own folder cannot be on a cross-compiler's path."""
    for name in "cglm", "stb":
        kit.take_headers(Path("/usr/include", name), name)
    if kit.target == "web":
        kit.take_headers(SOURCE / "runtime" / "os" / "web" / "include")


def build_libraries(kit: Kit, recipe: Recipe) -> None:
    """A change to the flags or to libraries.py builds them all again."""
    method = Path(libraries.__file__).read_bytes() + repr(kit.flags).encode()
    with tempfile.TemporaryDirectory(prefix="ssc-setup-") as scratch:
        sources = Sources(Path(scratch))
        for library in recipe.libraries:
            mark = kit.folder / "lib" / f"{library.package}.built"
            if mark.exists() and mark.read_text() == hashlib.sha256(method).hexdigest():
                continue
            print(f"Building {library.package} for {kit.target}", file=sys.stderr)
            source = sources.unpack(library.package)
            library.build(kit, source)
            shutil.copy(source / "debian" / "copyright", mark.with_suffix(".copyright"))
            mark.write_text(hashlib.sha256(method).hexdigest())


def build_manifest(kit: Kit) -> None:
    script = kit.folder / "lib" / "manifest.rc"
    manifest = SOURCE / "runtime" / "os" / "windows" / "program.manifest"
    if write_if_changed(script.with_name(manifest.name), manifest.read_text()) \
            or not script.with_suffix(".o").exists():
        script.write_text(f'1 24 "{manifest.name}"\n')
        quietly("x86_64-w64-mingw32-windres", "--preprocessor=cat", script.name, "manifest.o",
                cwd=script.parent)


def hide_wasm_opt(kit: Kit) -> None:
    """clang 14 runs any that it finds, which fails on a stripped module. It looks here first."""
    stand_in = kit.folder / "lib" / "wasm-opt"
    stand_in.write_text("#!/bin/sh\n")
    stand_in.chmod(0o755)


def build_runtime(kit: Kit, recipe: Recipe, font: str) -> None:
    system, family = recipe.machine[0], recipe.machine[1] or platform.machine()
    flags = ", ".join("'" + flag.replace("\\", "\\\\").replace("'", "\\'") + "'"
                      for flag in [kit.compiler, *kit.flags])
    machine, build = kit.folder / "machine.ini", kit.folder / "runtime"
    if write_if_changed(machine, f"""# For {SOURCE}, with the font {font}.
[binaries]
c = [{flags}]
ar = '{kit.archiver}'
[host_machine]
system = '{system}'
cpu_family = '{family}'
cpu = '{family}'
endian = 'little'
""") or not (build / "build.ninja").exists():
        print(f"Building the runtime for {kit.target}", file=sys.stderr)
        shutil.rmtree(build, ignore_errors=True)
        quietly("meson", "setup", build, SOURCE, "--cross-file", machine, f"-Dfont={font}",
                f"-Dtarget={kit.target}", "-Db_staticpic=false",
                "-Doptimization=" + ("s" if kit.target == "web" else "2"))
    quietly("ninja", "-C", build)


def write_notices(kit: Kit, recipe: Recipe) -> None:
    packages: dict[str, list[str]] = {"core": [*recipe.notices, "libcglm-dev"], "gpu": [],
                                      "text": ["fonts-dejavu-core"], "sound": []}
    for part, names in packages.items():
        files = {name: Path("/usr/share/doc", name, "copyright") for name in names}
        files |= {library.package: kit.folder / "lib" / f"{library.package}.copyright"
                  for library in recipe.libraries if library.part == part}
        write_if_changed(kit.folder / f"{part}.notice", CREDITS.get(part, "") + "".join(
            f"==== {name} ====\n\n{file.read_text('utf-8').strip()}\n\n"
            for name, file in files.items()))


def write_flags(kit: Kit, recipe: Recipe) -> None:
    """gcc and clang read these files with a shell's rules for quotes."""
    runtime = kit.folder / "runtime" / "runtime"
    files = {"compile": [*kit.flags, "-O2"],
             "link": [str(runtime / "libssc.a"), f"-L{kit.folder / 'lib'}",
                      *words_of(recipe.link_flags, kit.folder)],
             "importer": words_of(IMPORTER_FLAGS, kit.folder)}
    for name, flags in files.items():
        write_if_changed(kit.folder / f"{name}.flags", shlex.join(flags) + "\n")
    if kit.target == "web":
        write_if_changed(kit.folder / "page.html", (runtime / "platform" / "page.html").read_text())


def fill(kit: Kit, recipe: Recipe, font: str) -> None:
    copy_headers(kit)
    build_libraries(kit, recipe)
    if kit.target == "windows":
        build_manifest(kit)
    if kit.target == "web":
        hide_wasm_opt(kit)
    build_runtime(kit, recipe, font)
    write_notices(kit, recipe)
    write_flags(kit, recipe)


def set_up(target: str, folder: Path, compiler: str, stamp: str, font: str) -> None:
    recipe = RECIPES[target]
    if subprocess.call([SOURCE / "targets" / "install-packages", "build", "kit", target]) != 0:
        raise Failure("the packages could not be installed")
    flags = ["-isystem", str(folder / "include"), *words_of(recipe.compile_flags, folder)]
    kit = Kit(target, folder, compiler, recipe.archiver, flags)
    (folder / "lib").mkdir(parents=True, exist_ok=True)
    with locked(folder / "lock"):
        try:
            fill(kit, recipe, font)
        except BaseException:
            (folder / "stamp").unlink(missing_ok=True)
            raise
        write_if_changed(folder / "stamp", stamp)


if __name__ == "__main__":
    try:
        set_up(sys.argv[1], Path(sys.argv[2]).absolute(), *sys.argv[3:6])
    except (Failure, OSError) as failure:
        sys.exit(f"ssc: error: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)
