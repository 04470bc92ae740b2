"""Keeps the benchmark's programs building, and its verdicts right. Nothing is timed here."""

from PIL import Image

from bench import report
from bench.measure import Absent, Row, Side, at_most, faster, measure, within
from bench.programs import SOURCES
from harness import BUILD, TestCase, programs_in, run, ssc


def giving(result: str, *times: float) -> Side:
    return Side(iter(times).__next__, lambda: result)


def missing() -> Side:
    raise Absent("not here")


class Benchmark(TestCase):
    def test_ssc_sides_compile(self) -> None:
        for source in programs_in(SOURCES / "ssc") + programs_in(SOURCES / "shaders"):
            self.succeed(ssc("check", source))

    def test_c_sides_compile(self) -> None:
        packages = self.succeed(run("pkg-config", "--cflags", "sdl2", "freetype2")).split()
        self.succeed(run("cc", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-D_GNU_SOURCE",
                         "-fopenmp", "-I", BUILD / "runtime", "-I", BUILD / "runtime/glad",
                         *packages, *sorted(SOURCES.glob("c/*.c"))))

    def test_verdicts_follow_the_medians(self) -> None:
        row = Row("work", {"SSC": lambda: giving("7", 2, 90, 1), "a": lambda: giving("7", 9, 8, 1),
                           "b": lambda: giving("7", 1, 1, 1), "c": missing},
                  [faster(4, "a"), faster(5, "a"), within(1.5, "a", "b"), faster(2, "c"),
                   at_most(2)])
        self.assertEqual(report.comparisons(measure(row, 3)), [
            "met: 4x as fast as a (target: 4x as fast)",
            "MISSED: 4x as fast as a (target: 5x as fast)",
            "MISSED: 2x of b (target: within 1.5x)",
            "skipped: no c",
            "met: at most 2 ms"])

    def test_sides_that_print_differently_are_not_timed(self) -> None:
        outcome = measure(Row("work", {"SSC": lambda: giving("7"), "C": lambda: giving("8")}), 1)
        self.assertEqual((outcome.failure, outcome.samples), ("C gives '8', not '7'", {}))

    def test_one_misplaced_sprite_is_a_disagreement(self) -> None:
        def drawing(x: int) -> Side:
            picture, path = Image.new("RGB", (400, 400)), self.folder / f"{x}.png"
            picture.paste((255, 0, 0), (x, 0, x + 4, 4))
            picture.save(path)
            return Side(lambda: 1, lambda: path)

        def failure(x: int) -> str:
            row = Row("work", {"SSC": lambda: drawing(0), "C": lambda: drawing(x)})
            return measure(row, 1).failure

        self.assertEqual(failure(0), "")
        self.assertIn("in 50.0% of the area", failure(1))
