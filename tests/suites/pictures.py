"""Checks that each tests/pictures/NAME.ssc draws NAME.png, at -O0, by default and on OpenGL ES.

The picture is the first frame at 160x120, unless `# options: …` in the source says otherwise.
"""

from pathlib import Path

import harness


@harness.for_each_program(harness.TESTS / "pictures")
class Pictures(harness.TestCase):
    def check(self, source: Path) -> None:
        options = harness.directive_words(source, "options")
        self.assert_draws(source, source.with_suffix(".png"), *options)
