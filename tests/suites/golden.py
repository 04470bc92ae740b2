"""Compares what `ssc emit` makes of each tests/golden/NAME.ssc with the files beside it.

The C must also build without warnings, and each shader must be valid. `# flags: -O0` in the source
gives options to ssc.
"""

from pathlib import Path

import harness

WARNINGS = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-O2"]


@harness.for_each_program(harness.TESTS / "golden")
class Golden(harness.TestCase):
    def check(self, source: Path) -> None:
        flags = harness.directive_words(source, "flags")
        self.succeed(harness.ssc("emit", *flags, source.name, "-o", self.folder, cwd=source.parent))
        blessed = {source.with_name(f"{source.stem}.{file.name.removeprefix(source.stem + '.')}"):
                   file for file in sorted(self.folder.iterdir())}
        for path, emitted in blessed.items():
            self.validate(emitted, source.parent)
            self.assert_blessed_text(emitted.read_text(encoding="utf-8"), path)
        for stale in set(source.parent.glob(f"{source.stem}.shader*")) - set(blessed):
            self.assertTrue(harness.BLESS, f"{stale} is no longer emitted")
            stale.unlink()

    def validate(self, emitted: Path, folder: Path) -> None:
        if emitted.suffix == ".c":
            for compiler in ("gcc", "clang"):
                self.succeed(harness.run(compiler, *WARNINGS, "-I", harness.SSC_HOME / "include",
                                         "-iquote.", "-S", "-o-", emitted, cwd=folder))
        elif emitted.suffix == ".vert":
            # Linking the pair also checks that its varyings agree.
            pair = [emitted, *self.folder.glob(f"{emitted.stem}.frag")]
            self.succeed(harness.run("glslangValidator", "-l", *pair))
