"""Passes, where more counts than what a program prints: what moves between the host and the GPU,
faults, large arrays and the samples. tests/programs/compute has the rules."""

import unittest

from PIL import Image

import harness

SAMPLES = harness.ROOT / "samples"
ON_GPU = ["--headless", "--size", "8x8", "--compute", "gpu"]
PLACES = [ON_GPU, ["--compute", "cpu"]]

MILLION = """var a = filled(1000000, 0);
render < compute < for (i in 0..count(a)) a[i] += i >; """


class Traffic(harness.TestCase):
    def moved(self, text: str) -> tuple[float, float]:
        """The bytes of the last frame, up and down."""
        stats = self.stats(self.run_source(text, *ON_GPU, "--frames", "3", "--stats"))
        return stats["bytes_uploaded"], stats["bytes_read_back"]

    def test_the_host_moves_only_the_elements_that_it_uses(self) -> None:
        self.assertEqual(self.moved(MILLION + "count(a) >"), (0, 0))
        self.assertEqual(self.moved(MILLION + "a[5] = 1; a[900000] = 2 >"), (8, 0))
        self.assertEqual(self.moved(MILLION + "push(a, 1) >"), (4, 0))
        self.assertEqual(self.moved(MILLION + "print(a[77]) >"), (0, 4))
        self.assertEqual(self.moved(MILLION + "print(sum(a)) >"), (0, 4_000_000))

    def test_the_library_leaves_the_data_on_the_gpu(self) -> None:
        text = """import "compute"; var a = generate(5000, fun (i) -> -i);
            render < parallel_sort(a); prefix_sums(a); parallel_remove_if(a, fun (x) -> x == 7) >"""
        self.assertEqual(self.moved(text), (0, 4))

    def test_a_sample_that_only_draws_moves_nothing(self) -> None:
        for name, *arguments in ["particles", "5000"], ["flock", "300"], ["smoke"], ["slime"]:
            with self.subTest(name):
                stats = self.stats(harness.ssc("run", SAMPLES / f"{name}.ssc", *ON_GPU, "--frames",
                                               "2", "--stats", *arguments))
                self.assertEqual((stats["bytes_uploaded"], stats["bytes_read_back"]), (0, 0))


class Limits(harness.TestCase):
    def refuse(self, text: str, message: str, places: list[list[str]] = PLACES) -> None:
        for options in places:
            result = self.run_source(text, *options)
            self.assertEqual(result.returncode, 1, result.stderr)
            self.assertRegex(result.stderr, rf"main\.ssc:2:\d+: error: .*{message}")

    def test_rounds_that_turn_out_to_collide(self) -> None:
        start = "var (a, none, narrow) = (filled(99, 0), count(arguments()), 3); var b = a;\n"
        for text, message in [
                ("for (i in 0..9) a[i * none] = i", "would write the same element of `a`"),
                ("for (y in 0..4) for (x in 0..4) a[y * narrow + x] = 1", "rows start 3 apart"),
                ("for (i in 0..9) (a[i] = 1; b[i + 1] = 2)", "`a` and `b` are one array"),
                ("for (i in 0..9) a[i * 500000000] = 1", "the index of `a` overflows"),
                ("for (y in 0..99999) for (x in 0..99999) none += 1", "the most is 2147483647")]:
            with self.subTest(text):
                self.refuse(f"{start}compute < {text} >", message)

    @unittest.skipIf(harness.TARGET == "web", "a browser's software GPU takes minutes")
    def test_twenty_million_elements(self) -> None:
        text = """var (a, bins) = (filled(20000000, 0), filled(2, 0));
            compute < for (i in 0..count(a)) a[i] = i; for (x in a) bins[x & 1] += 1 >;
            print(a[19999999], bins)"""
        for options in PLACES:
            self.assertEqual(self.succeed(self.run_source(text, *options)),
                             "19999999 [10000000, 10000000]\n")

    @unittest.skipIf(harness.TARGET, "it needs Mesa's limits, and 2 GB")
    def test_more_than_the_gpu_holds(self) -> None:
        self.refuse("var a = filled{UInt8}(300000000, 0);\ncompute < for (x in a) x += 1 >",
                    "this GPU takes at most", [ON_GPU])

    def test_a_round_of_a_grid_prints(self) -> None:
        text = "compute < for (y in 0..4) for (x in 0..5) print(y, x) >"
        for options in PLACES:
            self.assertEqual(self.succeed(self.run_source(text, *options, "--round", "3,4")),
                             "main.ssc:1: 3 4\n")
        self.assertEqual(self.succeed(self.run_source(text)), "main.ssc:1: 0 0\n")


class Cores(harness.TestCase):
    """`.ci/run threads` runs these under ThreadSanitizer, so they use no GL."""

    def test_any_number_of_cores(self) -> None:
        source = harness.TESTS / "programs" / "compute" / "many_rounds.ssc"
        expected = "".join(text + "\n" for _, text in harness.directives(source, "expect"))
        for cores in "1", "3", "8":
            result = harness.ssc("run", source.name, *harness.directive_words(source, "options"),
                                 "--compute", "cpu", cwd=source.parent,
                                 env={"OMP_NUM_THREADS": cores})
            self.assertEqual(self.succeed(result), expected)


class Samples(harness.TestCase):
    def check_picture(self, name: str, *options: harness.Word) -> None:
        source, common = SAMPLES / f"{name}.ssc", ["--size", "160x90", *options]
        self.assert_draws(source, harness.TESTS / "samples" / f"{name}.png", *common)
        if not harness.TARGET:
            self.assert_same_picture(self.screenshot(source, *common, "--compute", "gpu"),
                                     self.screenshot(source, *common))

    def test_particles(self) -> None:
        self.check_picture("particles", "--frames", "20", "3000")

    def test_flock(self) -> None:
        self.check_picture("flock", "--frames", "8", "300")

    def test_slime(self) -> None:
        self.check_picture("slime", "--frames", "3")

    def test_smoke_follows_the_mouse(self) -> None:
        events = "0 move 40 30\n0 mouse Left down\n2 move 48 30\n4 move 56 34\n"
        self.check_picture("smoke", "--frames", "6", "--input", self.write("events.txt", events))

    def test_palette(self) -> None:
        flag = Image.new("RGB", (300, 200), "#ff8000")
        flag.paste("#000040", (0, 0, 300, 50))
        flag.save(self.folder / "flag.png")
        for options in PLACES:
            printed = self.succeed(harness.ssc("run", SAMPLES / "palette.ssc", *options, "flag.png",
                                               cwd=self.folder))
            self.assertRegex(printed, "(?s)light from 0.03 to 0.59.*#ff8000 75.0%.*#000040 25.0%")
