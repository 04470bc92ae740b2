"""Runs each ```ssc block of README.md and lang-spec/ and follows each link, so that the manual
stays true.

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
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives to a page's headings."""
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)}


def relative_links(page: Path) -> list[str]:
    return re.findall(r"\]\((?!\w+://)([^)]*)\)", re.sub(r"`[^`]*`", "", prose(page)))


def resolves(page: Path, link: str) -> bool:
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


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

    def test_links(self) -> None:
        pages = [*harness.ROOT.glob("*.md"),
                 *(page for folder in ("compiler", "lang-spec", "runtime", "samples", "tests")
                   for page in (harness.ROOT / folder).rglob("*.md"))]
        links = [(page, link) for page in pages for link in relative_links(page)]
        self.assertIn((harness.ROOT / "README.md", "lang-spec/tutorial.md"), links)
        self.assertEqual([f"{page}: {link}" for page, link in links if not resolves(page, link)],
                         [])

    def test_the_example_of_explain(self) -> None:
        text = (harness.ROOT / "lang-spec" / "performance.md").read_text(encoding="utf-8")
        self.write("row.ssc", BLOCK.findall(text.partition("## `ssc explain`")[2])[0][1])
        listing = self.succeed(harness.ssc("explain", "row.ssc", cwd=self.folder))
        self.assertIn(f"$ ssc explain row.ssc\n{listing}```", text)


def add_tests(page: Path) -> None:
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        if block[1] == "ssc" and not FILE_NAME.match(block[2]):
            line = text.count("\n", 0, block.start()) + 1
            setattr(Manual, f"test_{page.stem}/line_{line}",
                    lambda self, program=block[2]: self.check(page, program))


for each in PAGES:
    add_tests(each)
