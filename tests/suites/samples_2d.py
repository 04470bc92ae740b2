"""The 2D samples: what each draws, and what happens when its input is replayed."""

from pathlib import Path

from PIL import ImageStat

import harness

SAMPLES = harness.ROOT / "samples"
BLESSED = harness.TESTS / "samples"


class Samples2d(harness.TestCase):
    def check_picture(self, name: str, *options: harness.Word) -> None:
        self.assert_draws(SAMPLES / f"{name}.ssc", BLESSED / f"{name}.png", "--size", "256x144",
                          *options)

    def replaying(self, events: str, frames: int) -> list[harness.Word]:
        return ["--frames", str(frames), "--input", self.write("events.txt", events)]

    def replay(self, name: str, events: str, frames: int, *options: str) -> harness.Result:
        return harness.ssc("run", SAMPLES / f"{name}.ssc", "--headless", "--size", "64x36",
                           *self.replaying(events, frames), *options)

    def test_bunnymark_picture(self) -> None:
        self.check_picture("bunnymark", "150", "--frames", "10")

    def test_bunnymark_is_a_few_gl_draws_and_takes_more_bunnies(self) -> None:
        stats = self.stats(self.replay("bunnymark", "0 mouse Left down\n", 2, "--stats"))
        self.assertEqual(stats["draws"] // 100, 1004)
        self.assertLessEqual(stats["gl_draws"], 10)

    def test_fire_picture(self) -> None:
        self.check_picture("fire", *self.replaying("0 move 25 40\n0 mouse Left down\n", 20))

    def test_fire_goes_out(self) -> None:
        def glow(picture: Path) -> float:
            return float(ImageStat.Stat(harness.load_picture(picture).crop((0, 24, 64,
                                                                            36))).mean[0])
        for events, least, most in [("", 150, 255), ("0 key Space\n", 0, 12)]:
            picture = self.screenshot(SAMPLES / "fire.ssc", "--size", "64x36",
                                      *self.replaying(events, 110))
            self.assertTrue(least < glow(picture) < most, glow(picture))

    def test_sprites_picture(self) -> None:
        self.check_picture("sprites", *self.replaying("0 move 128 72\n", 2))

    def test_sprites_click_pops_a_bubble_through_the_virtual_screen(self) -> None:
        self.assertEqual(self.succeed(self.replay("sprites", "0 click 87 45\n1 click 43 112\n", 2,
                                                  "--size", "320x360")), "Pop 1\n")

    def test_tilemap_picture(self) -> None:
        self.check_picture("tilemap", *self.replaying("0 key Right down\n", 12))

    def test_tilemap_gem_and_wall(self) -> None:
        events = "0 key D down\n8 key D up\n8 key W down\n"
        self.assertEqual(self.succeed(self.replay("tilemap", events, 90)).splitlines(), [
            "Gem 1 was at int2(257, 252)", "The way is blocked at vec2(2060, 1970.5)"])
