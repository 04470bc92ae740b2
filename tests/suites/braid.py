"""Braid's own tests, each of which gives its result in a `# ->` comment.

They are other people's text, and so are read from a checkout of cucapra/braid named by $SSC_BRAID.
lang-spec/braid.md gives the reason for each exception.
"""

import os
import re
import unittest
from pathlib import Path

import harness

CHECKOUT = os.environ.get("SSC_BRAID", "")
FOLDERS = ["basic", "snippet", "if", "while", "compile", "static", "type", "error"]

# These must be refused with a located error.
REFUSED = {
    "basic/bug-externcapture", "basic/extern", "basic/externfunc", "basic/externmutate",
    "basic/externmutateuse", "basic/externnamed", "basic/externoperator",
    "compile/multiescape-effect", "compile/multiescape-effect-progfunc",
    "type/alias_extern", "type/externoverload", "type/overload1", "type/overload2",
}

# These are errors in Braid, where `js<…>` and `<…>` are different types.
ACCEPTED = {"error/annotation-error": "12\n", "error/annotation-bad-splice": ""}


@unittest.skipUnless(CHECKOUT, "$SSC_BRAID does not name a checkout of Braid")
class Braid(harness.TestCase):
    def check(self, name: str) -> None:
        source = Path(CHECKOUT, "test", f"{name}.ss")
        stated = re.findall(r"^# -> (.*)$", source.read_text(encoding="utf-8"), re.MULTILINE)
        expected = ACCEPTED.get(name, stated[0].strip() + "\n")
        if expected == "type error\n" or name in REFUSED:
            result = harness.ssc("check", source.name, cwd=source.parent)
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, rf"^{re.escape(source.name)}:\d+:\d+: error: ")
        else:
            self.assertEqual(self.succeed(harness.ssc("run", source)), expected)

    def test_checkout_has_each_folder(self) -> None:
        self.assertEqual({name.split("/")[0] for name in names()}, set(FOLDERS))


def names() -> list[str]:
    return [f"{folder}/{source.stem}" for folder in FOLDERS if CHECKOUT
            for source in sorted(Path(CHECKOUT, "test", folder).glob("*.ss"))]


for each in names():
    setattr(Braid, f"test_{each}", lambda self, name=each: self.check(name))
