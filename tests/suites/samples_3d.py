"""The 3D samples: what each draws, and what happens when its input is replayed."""

import math
from pathlib import Path

import harness

SAMPLES = harness.ROOT / "samples"
BLESSED = harness.TESTS / "samples"
GO, CUBES = SAMPLES / "go" / "main.ssc", SAMPLES / "cubes" / "main.ssc"
WIDTH, HEIGHT = 192, 108
SIZE = f"{WIDTH}x{HEIGHT}"

# Black takes a ko that White may not retake, and White tries a suicide and a point that is taken.
GO_MOVES = "D5 F6 E6 F4 E4 G5 B1 E5 F5 E5 T19 A2 A1 T19 pass pass K10"


def go_pixel(name: str) -> tuple[int, int]:
    """Where the sample's camera shows a point of the board, worked out apart from the library."""
    x, z = "ABCDEFGHJKLMNOPQRST".index(name[0]) - 9, 10 - int(name[1:])
    tilt = math.atan2(31, 23 - 0.8)
    depth = 31 * math.sin(tilt) + (23 - z) * math.cos(tilt)
    up = (23 - z) * math.sin(tilt) - 31 * math.cos(tilt)
    zoom = HEIGHT / 2 / math.tan(math.radians(29 / 2)) / depth
    return round(WIDTH / 2 + x * zoom), round(HEIGHT / 2 - up * zoom)


def go_events(moves: str) -> str:
    return "".join(f"{frame} key P\n" if move == "pass"
                   else "{} click {} {}\n".format(frame, *go_pixel(move))
                   for frame, move in enumerate(moves.split(), 1))


class Samples3d(harness.TestCase):
    def replay(self, source: Path, events: str, frames: int) -> list[str]:
        return self.succeed(harness.ssc(
            "run", source, "--headless", "--size", SIZE, "--frames", str(frames),
            "--input", self.write("events.txt", events), env=harness.NO_PIXELS)).splitlines()

    def check_picture(self, source: Path, name: str, *options: harness.Word) -> None:
        self.assert_draws(source, BLESSED / f"{name}.png", "--size", SIZE, *options)

    def test_bunny_picture(self) -> None:
        self.assert_draws(SAMPLES / "bunny.ssc", BLESSED / "bunny.png", "--time", "600")

    def test_composed_grows_another_tree(self) -> None:
        source, blessed = SAMPLES / "composed.ssc", BLESSED / "composed.png"
        self.assert_draws(source, blessed)
        regrown = self.screenshot(source, "--input", self.write("events", "0 key Space\n"))
        self.assertGreater(harness.differing_share(regrown, blessed), 0.05)

    def test_go_picture(self) -> None:
        events = self.write("events.txt", go_events("D4 Q16 Q4 D16"))
        self.check_picture(GO, "go", "--frames", "6", "--input", events)

    def test_go_rules(self) -> None:
        self.assertEqual(self.replay(GO, go_events(GO_MOVES), 19)[9:], [
            "Black plays F5 and captures 1",
            "White may not play E5: it repeats a position",
            "White plays T19",
            "Black plays A2",
            "White may not play A1: it is suicide",
            "White may not play T19: it is taken",
            "White passes",
            "Black passes",
            "White wins by 3.5: 11.5 to 8"])

    def test_cubes_picture(self) -> None:
        self.check_picture(CUBES, "cubes")

    def test_cubes_pickup_scores(self) -> None:
        self.assertEqual(self.replay(CUBES, "1 key W down\n", 60), ["Score 1"])

    def test_cubes_trap_slows(self) -> None:
        self.assertEqual(self.replay(CUBES, "1 key S down\n", 66), ["Slowed by a trap"])

    @harness.not_on("web", "it needs a driver that draws nothing")
    def test_cubes_round_ends_after_a_minute_and_starts_again(self) -> None:
        events = "3590 key Space\n3610 key W down\n3690 key Space\n"
        self.assertEqual(self.replay(CUBES, events, 3750),
                         ["Time is up, with a score of 0", "Score 1"])

    def test_raymarch_ball_stays_on_the_surface(self) -> None:
        sample = (SAMPLES / "raymarch.ssc").read_text(encoding="utf-8")
        output = self.succeed(self.run_source(sample + """;
            def advance(i: Int) (bounce(vec3(0), 1 / 240); field(ball.at) - RADIUS);
            var gaps = generate(2400, advance);
            print(all(gaps, fun (gap) -> gap > -0.02), any(gaps, fun (gap) -> gap < 0.01));
            exit();
            """, "--headless"))
        self.assertEqual(output, "true true\n")

    def test_shadows_picture(self) -> None:
        self.check_picture(SAMPLES / "shadows.ssc", "shadows")

    def test_raymarch_picture(self) -> None:
        self.check_picture(SAMPLES / "raymarch.ssc", "raymarch")

    def test_noise_picture(self) -> None:
        self.check_picture(SAMPLES / "noise.ssc", "noise")

    @harness.not_on("web", "it needs a driver that draws nothing")
    def test_scene_merges_draws_and_makes_no_garbage(self) -> None:
        source = self.write("main.ssc", """
            import "scene";
            var (world, shapes) = (Scene(), array(cube_mesh(), sphere_mesh(0.5, 4, 2)));
            for (i in 0..600)
              add(world, Node(shapes[i % 2], Material(vec4(random(), 1, 1, 1)), vec3(0, 0, -i)));
            render < draw(world) >
            """)

        def stats(frames: str) -> dict[str, float]:
            result = harness.ssc("run", source, "--headless", "--size", "16x16", "--frames", frames,
                                 "--stats", env=harness.NO_PIXELS)
            return self.stats(result)

        early, late = stats("10"), stats("5000")
        self.assertEqual((late["draws"], late["gl_draws"]), (600, 2))
        for figure in ("collections", "heap_bytes", "gl_objects"):
            self.assertEqual(late[figure], early[figure], figure)

    def test_scene_frees_the_meshes_that_it_dropped(self) -> None:
        result = self.run_source("""
            import "scene";
            var world = Scene();
            for (i in 0..2000) add(world, Node());
            render <
              world.nodes[0].mesh = Some(sphere_mesh(1, 48, 24));
              world.nodes[0].material.color_map = texture(image(128, 128));
              draw(world);
            >""", "--headless", "--size", "8x8", "--frames", "400", "--stats")
        self.assertLess(self.stats(result)["heap_bytes"], 12 << 20)
        self.assertLess(self.stats(result)["gl_objects"], 400)
