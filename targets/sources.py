"""Gets Debian's source packages, with lists of its own, so that apt's settings stay as they are."""

from pathlib import Path

from commands import Failure, Word, quietly


def source_lines() -> set[str]:
    """Those of the places that the system takes Debian's binary packages from."""
    known = quietly("apt-get", "indextargets", "--format",
                    "$(ORIGIN)|deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)")
    return {line.removeprefix("Debian|") for line in known.splitlines()
            if line.startswith("Debian|") and line.endswith(" main")}


class Sources:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.has_lists = False

    def apt(self, *words: Word, cwd: Path) -> None:
        settings = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "none",
                    "State::Lists": "lists", "Cache": "cache"}
        quietly("apt-get", *(f"-oDir::{name}={self.folder / path}"
                             for name, path in settings.items()), *words, cwd=cwd)

    def get_lists(self) -> None:
        lines = source_lines()
        if not lines:
            raise Failure("the libraries come from Debian's source packages, and apt knows no "
                          "Debian archive here. On Debian, run `apt-get update` first.")
        for name in "lists/partial", "cache", "none":
            (self.folder / name).mkdir(parents=True)
        (self.folder / "sources.list").write_text("".join(line + "\n" for line in sorted(lines)))
        self.apt("update", cwd=self.folder)
        self.has_lists = True

    def unpack(self, package: str) -> Path:
        if not self.has_lists:
            self.get_lists()
        place = self.folder / package
        place.mkdir()
        self.apt("source", "--only-source", package, cwd=place)
        return next(each for each in place.iterdir() if each.is_dir())
