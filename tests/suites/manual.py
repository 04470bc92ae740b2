"""Runs each ```ssc block of README.md and lang-spec/, so that the manual stays true.

A block is a whole program. It must print its `# expect:` lines, and if it has `# error: text`
lines, be refused with those errors. One that starts with `# file: NAME` is saved for the page's
other blocks to use, as is a ```c block that starts with `// file: NAME`. A ```ssc fragment block is
not run.
"""

import re
from pathlib import Path

import harness

PAGES = [harness.ROOT / "README.md", *sorted((harness.ROOT / "lang-spec").glob("*.md"))]
BLOCK = re.compile(r"^```(ssc|c)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:#|//) file: (\S+)")


class Manual(harness.TestCase):
    def check(self, page: Path, program: str) -> None:
        for _, text in BLOCK.findall(page.read_text(encoding="utf-8")):
            if named := FILE_NAME.match(text):
                self.write(named[1], text)
        source = self.write("main.ssc", program)
        if errors := harness.directives(source, "error"):
            report = harness.ssc("check", source.name, cwd=self.folder).stderr
            self.assertEqual(report.count("\nmain.ssc:") + 1, len(errors), report)
            for line, message in errors:
                self.assertRegex(report, rf"main.ssc:{line}:\d+: error: .*{re.escape(message)}")
            return
        options = ["--headless", "--frames", "2", "--size", "160x120"]
        output = self.succeed(harness.ssc("run", source.name, *options, cwd=self.folder))
        if expected := harness.directives(source, "expect"):
            self.assertEqual(output.splitlines(), [line for _, line in expected])


def add_tests(page: Path) -> None:
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        if block[1] == "ssc" and not FILE_NAME.match(block[2]):
            line = text.count("\n", 0, block.start()) + 1
            setattr(Manual, f"test_{page.stem}/line_{line}",
                    lambda self, program=block[2]: self.check(page, program))


for each in filter(Path.exists, PAGES):
    add_tests(each)
