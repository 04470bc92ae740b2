"""Runs the cmocka programs that tests/meson.build declares."""

import json

import harness


class Unit(harness.TestCase):
    def check(self, command: list[str], env: harness.Changes) -> None:
        self.succeed(harness.run(*command, cwd=self.folder, env=env))


for test in json.loads((harness.BUILD / "meson-info" / "intro-tests.json").read_text()):
    setattr(Unit, f"test_{test['name']}",
            lambda self, test=test: self.check(test["cmd"], test["env"]))
