"""Which folders of the compiler and the runtime may include what, read from the #include lines."""

import graphlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import harness

ISO_C = {f"{name}.h" for name in """
    assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign
    stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath time uchar wchar
    wctype""".split()}

# Any other header in angle brackets is the system's.
LIBRARIES = re.compile(r"SDL|(assimp|cglm|gc|glad|stb)/|(ft2build|gc|jansson|png)\.h")

# A decoder takes bytes and gives pixels, so it needs no window, events or audio device.
DECODER = "runtime/image/system/"
DECODER_HEADERS = {"SDL_error.h", "SDL_image.h", "SDL_rwops.h", "SDL_surface.h"}

# What only its own folder may include, since it is one system's or shows that system's types.
SYSTEMS = ("runtime/os/posix/", "runtime/os/web/", "runtime/os/windows/")
PRIVATE = (*SYSTEMS, "runtime/platform/sdl/", DECODER)


class Include(NamedTuple):
    """Paths are from the project's root. A header from outside the project has only its name."""
    source: str
    header: str
    is_ours: bool


def folder_of(path: str) -> str:
    """Subfolders count with their parent. The compiler's own two files are a folder each."""
    return "/".join(path.split("/")[:2])


def locate(source: Path, name: str) -> Path:
    """A header that the build makes has no file here, and belongs to the folder that names it."""
    part = harness.ROOT / source.relative_to(harness.ROOT).parts[0]
    places = [source.parent / name, part / name, harness.ROOT / "runtime" / "include" / name]
    made = part / name if "/" in name else source.parent / name
    return next((place for place in places if place.is_file()), made).resolve()


def includes_in(source: Path) -> Iterator[Include]:
    path = source.relative_to(harness.ROOT).as_posix()
    text = source.read_text(encoding="utf-8")
    for mark, name in re.findall(r'^\s*#\s*include\s*([<"])([^>"]+)', text, re.MULTILINE):
        if mark == '"':
            yield Include(path, locate(source, name).relative_to(harness.ROOT).as_posix(), True)
        else:
            yield Include(path, name, False)


INCLUDES = [include for part in ("compiler", "runtime")
            for source in sorted((harness.ROOT / part).rglob("*"))
            if source.suffix in (".c", ".h", ".re", ".y") for include in includes_in(source)]


class Layers(harness.TestCase):
    def check(self, applies: Callable[[Include], object],
              is_allowed: Callable[[Include], object]) -> None:
        includes = [include for include in INCLUDES if applies(include)]
        self.assertTrue(includes, "the rule applies to nothing")
        self.assertEqual([f"{include.source} includes {include.header}"
                          for include in includes if not is_allowed(include)], [])

    def test_no_folders_include_each_other(self) -> None:
        graph = graphlib.TopologicalSorter[str]()
        for source, header, is_ours in INCLUDES:
            if is_ours and folder_of(source) != folder_of(header):
                graph.add(folder_of(source), folder_of(header))
        try:
            self.assertIn("runtime/core", graph.static_order())
        except graphlib.CycleError as error:
            self.fail("a cycle: " + " includes ".join(reversed(error.args[1])))

    def test_core_includes_nothing_above_it(self) -> None:
        self.check(lambda it: it.is_ours and folder_of(it.source) == "runtime/core",
                   lambda it: folder_of(it.header) in ("runtime/core", "runtime/os",
                                                       "runtime/include"))

    def test_only_os_includes_system_headers(self) -> None:
        self.check(lambda it: it.source.startswith("runtime/") and not it.is_ours
                   and it.header not in ISO_C and not LIBRARIES.match(it.header),
                   lambda it: it.source.startswith(SYSTEMS))

    def test_only_the_platform_and_the_decoder_include_sdl(self) -> None:
        self.check(lambda it: Path(it.header).name.startswith("SDL"),
                   lambda it: it.source.startswith("runtime/platform/sdl/")
                   or it.source.startswith(DECODER) and it.header in DECODER_HEADERS)

    def test_one_systems_headers_stay_in_their_folder(self) -> None:
        self.check(lambda it: it.header.startswith(PRIVATE),
                   lambda it: Path(it.source).parent == Path(it.header).parent)
