"""A quick, seeded set of random programs in each setting. tests/generator/README.md has more."""

import statistics
from collections.abc import Set

from generator.campaign import (CLANG, LITERAL, OPTIMIZED, PLACED, SANITIZED, Setting, cases_of,
                                faults_in, packs_of, printed_by, shrink)
from generator.case import Case, Family, source
from generator.changes import CHANGES
from generator.closures import CLOSURES
from generator.draws import DRAW_SEQUENCES
from generator.edges import EDGES
from generator.entries import ENTRIES
from generator.layers import LAYERS
from generator.mixtures import MIXTURES
from generator.passes import PASSES
from generator.ranges import RANGES
from generator.reals import Real
from generator.values import VALUES
from harness import NO_PIXELS, TestCase


class Generated(TestCase):
    def check(self, family: Family, seeds: range, setting: Setting) -> None:
        packs = [cases_of(family, own) for own in packs_of(family, seeds)]
        self.assertGreater(sum(map(len, packs)), len(seeds) * 0.8)
        again = f"tests/generator/run {family.name} --setting {setting.name} --count 1 --first SEED"
        for cases in packs:
            self.assertEqual(faults_in(family, cases, setting), {}, f"to shrink one: {again}")

    def test_values_literal(self) -> None:
        self.check(VALUES, range(0, 40), LITERAL)

    def test_values_placed(self) -> None:
        self.check(VALUES, range(40, 80), PLACED)

    def test_values_clang(self) -> None:
        self.check(VALUES, range(120, 130), CLANG)

    def test_values_sanitized(self) -> None:
        self.check(VALUES, range(140, 160), SANITIZED)

    def test_draws_placed(self) -> None:
        self.check(DRAW_SEQUENCES, range(0, 16), PLACED)

    def test_draws_optimized(self) -> None:
        self.check(DRAW_SEQUENCES, range(40, 43), OPTIMIZED)

    def test_changes_placed(self) -> None:
        self.check(CHANGES, range(0, 32), PLACED)

    def test_edges_placed(self) -> None:
        self.check(EDGES, range(0, 40), PLACED)

    def test_ranges_placed(self) -> None:
        self.check(RANGES, range(0, 40), PLACED)

    def test_entries_placed(self) -> None:
        self.check(ENTRIES, range(0, 40), PLACED)

    def test_closures_sanitized(self) -> None:
        self.check(CLOSURES, range(0, 20), SANITIZED)

    def test_closures_optimized(self) -> None:
        self.check(CLOSURES, range(20, 40), OPTIMIZED)

    def test_layers_placed(self) -> None:
        self.check(LAYERS, range(0, 40), PLACED)

    def test_mixtures_placed(self) -> None:
        self.check(MIXTURES, range(0, 30), PLACED)

    def test_mixtures_sanitized(self) -> None:
        self.check(MIXTURES, range(100, 110), SANITIZED)

    def test_mixtures_optimized(self) -> None:
        self.check(MIXTURES, range(200, 203), OPTIMIZED)

    def test_vertices_read_textures_that_were_just_shelved(self) -> None:
        self.check(MIXTURES, range(779080, 779081), CLANG)

    def test_passes_placed(self) -> None:
        self.check(PASSES, range(0, 40), PLACED)

    def test_passes_sanitized(self) -> None:
        self.check(PASSES, range(100, 108), SANITIZED)

    def test_passes_optimized(self) -> None:
        self.check(PASSES, range(200, 204), OPTIMIZED)

    def test_mixtures_mostly_merge(self) -> None:
        shares = []
        for case in cases_of(MIXTURES, range(0, 800, 100)):
            self.gl = {**NO_PIXELS, "SSC_JOIN": "always", "CFLAGS": "-O0"}
            stats = self.stats(self.run_source(source(MIXTURES, [case]), "--headless", "--size=8x8",
                                               "--frames=3", "--stats"))
            shares.append(stats["gl_draws"] / stats["draws"])
        self.assertLess(statistics.median(shares), 0.2)

    def test_mixtures_show_one_wrong_draw(self) -> None:
        """Draws cover each other, so some are bound to be hidden."""
        cases = cases_of(MIXTURES, range(0, 20))
        moved = MIXTURES.preamble.replace("var model =", "if (i == 12) at.x += 1; var model =")
        right, wrong = (printed_by(MIXTURES._replace(preamble=preamble), cases, PLACED)[""]
                        for preamble in (MIXTURES.preamble, moved))
        self.assertGreaterEqual(sum(right[seed] != wrong[seed] for seed in range(20)), 18)

    def test_the_case_to_blame_is_named(self) -> None:
        right, wrong, broken = (VALUES.generate(seed, set()) for seed in (0, 1, 2))
        label = next(iter(wrong.expected))
        wrong.expected[label] = [Real(-5), *wrong.expected[label][1:]]
        broken.declarations.append("var oops: Int = true;")
        faults = faults_in(VALUES, [right, wrong, broken], PLACED)
        self.assertEqual({seed: fault.kind.split()[0] for seed, fault in faults.items()},
                         {1: "wrong", 2: "build"})

    def test_shrinking_keeps_only_what_fails(self) -> None:
        def generate(seed: int, pruned: Set[int]) -> Case:
            lines = ["var a = 1;", "var b: Int = true;", "var c = 3;"]
            return Case(seed, [line for i, line in enumerate(lines) if i not in pruned], "", 3)

        family = Family("three lines", "", 1, generate, has_oracle=False)
        fault = faults_in(family, [generate(0, set())], PLACED)[0]
        self.assertEqual(shrink(family, 0, PLACED, fault)[0].declarations, ["var b: Int = true;"])
