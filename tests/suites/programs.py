"""Runs each program of tests/programs, and compares what it prints with its comments.

    # expect: a line of output
    # expect fault: LINE:COLUMN: the start of the message
    # options: --headless --frames 2
    # needs: an extension of OpenGL ES, beyond the floor
    # not on web: why it cannot run on that target

A program that draws is run at -O0 too, and on OpenGL ES. So is one with passes, which also runs
them on the CPU and on the GPU.
"""

from pathlib import Path

import harness


@harness.for_each_program(harness.TESTS / "programs")
class Programs(harness.TestCase):
    def check(self, source: Path) -> None:
        for _, reason in harness.directives(source, f"not on {harness.TARGET}"):
            self.skipTest(reason)
        options = harness.directive_words(source, "options")
        if "compute <" in source.read_text(encoding="utf-8"):
            with self.subTest("on the CPU"):
                self.check_run(source, [], [*options, "--compute", "cpu"])
            if not harness.TARGET:
                with self.subTest("at -O0, with no display"):
                    self.check_run(source, ["-O0"], options)
            options = ["--headless", *options, "--compute", "gpu"]
            if not harness.TARGET:
                with self.subTest("on OpenGL 3.3, with no compute shaders"):
                    self.gl = {"MESA_GL_VERSION_OVERRIDE": "3.3"}
                    self.check_run(source, [], options)
                self.gl = {}
        self.check_run(source, [], options)
        if "--headless" in options and not harness.TARGET:
            if not harness.SANITIZED:  # where building is most of the time
                with self.subTest("at -O0, in units"):
                    self.gl = {"SSC_SPLIT": "always"}
                    self.check_run(source, ["-O0"], options)
            with self.subTest("on OpenGL ES"):
                self.gl = harness.es_with(*harness.directive_words(source, "needs"))
                self.check_run(source, [], options)

    def check_run(self, source: Path, flags: list[str], options: list[str]) -> None:
        output = "".join(text + "\n" for _, text in harness.directives(source, "expect"))
        faults = [text for _, text in harness.directives(source, "expect fault")]
        self.assertTrue(output or faults, f"{source} expects nothing")
        result = harness.ssc("run", *flags, source.name, *options, cwd=source.parent, env=self.gl)
        if faults:
            place, _, message = faults[0].partition(": ")
            self.assertIn(f"{source.name}:{place}: fault: {message}",
                          result.stderr.replace(": error: ", ": fault: "))
            self.assertEqual(result.returncode, 1)
        else:
            self.succeed(result)
        self.assertEqual(output, result.stdout)
