"""Writes lang-spec/library.md from the library's `##` comments: `tests/run --bless library`."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path

import harness
from declarations import LIBRARY, Declaration, Module, read_module

INTRODUCTION = """\
# Library reference

Every program sees the prelude. The other modules need an `import`.

`f(a, b)` can also be written `a.f(b)`. A parameter with `=` has a default, and any argument may be
named. `{T}` makes a function generic, and `{T: A | B}` limits it to those types. *Part by part*
marks a function that also takes vectors in place of any of its numbers.

This page is made from the `##` comments in `runtime/library` by `tests/run --bless library`.
"""


def files_by_module() -> dict[str, list[Module]]:
    """Each file under the module that it is a part of, the prelude's first."""
    seen: set[Path] = set()

    def parts(path: Path) -> Iterator[Module]:
        if path not in seen:
            seen.add(path)
            module = read_module(path)
            yield module
            for imported in module.imports:
                if imported.parent != LIBRARY or path.stem == "prelude":
                    yield from parts(imported)

    roots = [LIBRARY / "prelude.ssc", *sorted(LIBRARY.glob("*.ssc"))]
    return {root.stem: list(parts(root)) for root in roots if root not in seen}


def entries(module: Module) -> list[list[Declaration]]:
    """The public declarations. An overload with no comment of its own joins the one before."""
    result: list[list[Declaration]] = []
    for declaration in module.declarations:
        if declaration.is_private:
            continue
        if result and not declaration.documentation and result[-1][-1].name == declaration.name:
            result[-1].append(declaration)
        else:
            result.append([declaration])
    return result


def shown(declaration: Declaration) -> str:
    if "variadic" in declaration.keys:
        return re.sub(r"\{T\}(.*): T\)", r"\1…)", declaration.signature)
    return ("" if declaration.kind == "def" else declaration.kind + " ") + declaration.signature


def row(entry: list[Declaration]) -> str:
    first = entry[0]
    signatures = "<br>".join(f"`{shown(each)}`" for each in entry)
    note = " *Part by part.*" if "each," in first.keys else ""
    return "| " + " | ".join(cell.replace("|", "\\|")
                             for cell in (signatures, first.documentation + note)) + " |"


def title(module: Module) -> str:
    return module.path.relative_to(LIBRARY).with_suffix("").as_posix()


def link(module: Module) -> str:
    return f"[{module.path.stem}](#{title(module).replace('/', '')})"


def reference() -> str:
    modules = {name: [file for file in files if entries(file)]
               for name, files in files_by_module().items()}
    lines = [INTRODUCTION, "| module | sections |", "| --- | --- |"]
    for name, files in modules.items():
        how = "the prelude" if name == "prelude" else f'`import "{name}"`'
        lines += [f"| {how} | {', '.join(map(link, files))} |"] if files else []
    for file in itertools.chain(*modules.values()):
        lines += ["", f"## {title(file)}", "", file.description, "", "| name | meaning |",
                  "| --- | --- |", *map(row, entries(file))]
    return "\n".join(lines) + "\n"


class Library(harness.TestCase):
    def test_the_reference_is_current(self) -> None:
        self.assert_blessed_text(reference(), harness.ROOT / "lang-spec" / "library.md")

    def test_every_public_name_is_documented(self) -> None:
        files = list(itertools.chain(*files_by_module().values()))
        listing = LIBRARY / "core" / "modules.ssc"
        self.assertCountEqual([listing, *(file.path for file in files)], LIBRARY.rglob("*.ssc"))
        self.assertCountEqual(["prelude", *re.findall(r'import "(\w+)"', listing.read_text())],
                              [path.stem for path in LIBRARY.glob("*.ssc")])
        self.assertEqual([title(file) for file in files if not file.description], [])
        self.assertEqual([f"{title(file)}: {entry[0].name}" for file in files
                          for entry in entries(file) if not entry[0].documentation], [])
