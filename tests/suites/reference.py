"""The three programs of the SSC paper's tour, unchanged, against the pictures that Braid draws.

They are other people's text, and so are read from $SSC_REFERENCE (default: ../shared/reference).
"""

import os
import unittest
from pathlib import Path

import harness

FOLDER = Path(os.environ.get("SSC_REFERENCE", harness.ROOT.parent / "shared" / "reference"))


@unittest.skipUnless(FOLDER.is_dir(), f"the reference programs are not in {FOLDER}")
class Reference(harness.TestCase):
    def check(self, name: str) -> None:
        for flags in (["-O0"], []):
            with self.subTest(flags=flags):
                picture = self.screenshot(FOLDER / f"{name}.ssc", "--size", "480x360",
                                          "--time", "1000", flags=flags)
                self.assert_same_picture(picture, FOLDER / f"{name}.png")

    def test_bunny(self) -> None:
        self.check("bunny")

    def test_phong(self) -> None:
        self.check("phong")

    def test_rotate(self) -> None:
        self.check("rotate")
