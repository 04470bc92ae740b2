"""Checks each faulty program of tests/errors.

Every error must be announced on its line by `# error: COLUMN: part of the message`, and the whole
report must equal the blessed NAME.txt. Blessing cannot make a wrong error pass.
"""

import re
from pathlib import Path

import harness

Error = tuple[Path, int, int, str]


def announced_errors(source: Path) -> list[Error]:
    return sorted((file, line, int(column), message.strip())
                  for file in harness.files_of(source)
                  for line, text in harness.directives(file, "error")
                  for part in text.split("# error: ")
                  for column, _, message in [part.partition(":")])


def reported_errors(folder: Path, report: str) -> list[Error]:
    return sorted(((folder / path).resolve(), int(line), int(column), message)
                  for path, line, column, message
                  in re.findall(r"^(\S.*?):(\d+):(\d+): error: (.*)$", report, re.MULTILINE))


@harness.for_each_program(harness.TESTS / "errors")
class Errors(harness.TestCase):
    def check(self, source: Path) -> None:
        announced = announced_errors(source)
        self.assertTrue(announced, f"{source} announces no error")
        result = harness.ssc("check", source.name, cwd=source.parent)
        reported = reported_errors(source.parent, result.stderr)
        self.assertEqual([error[:3] for error in announced], [error[:3] for error in reported],
                         "\n" + result.stderr)
        for expected, actual in zip(announced, reported):
            self.assertIn(expected[3], actual[3])
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assert_blessed_text(result.stderr, source.with_suffix(".txt"))
