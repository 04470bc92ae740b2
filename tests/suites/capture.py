"""What --screenshot and --record may replace and remove."""

import os

from PIL import Image

import harness

PROGRAM = """render <
  clear(vec3(frame_count() / 255));
  if (frame_count() == 2 && count(arguments()) > 0) exit(0);
>"""


class Capture(harness.TestCase):
    def capture(self, *options: harness.Word) -> harness.Result:
        return self.run_source(PROGRAM, "--headless", "--size", "8x8", *options)

    def film(self) -> list[str]:
        return sorted(os.listdir(self.folder / "film"))

    def test_a_screenshot_replaces_only_a_png(self) -> None:
        picture = Image.new("RGB", (3, 3))
        picture.save(self.folder / "photo.png", "JPEG")
        picture.save(self.folder / "old", "PNG")
        (self.folder / "link.png").symlink_to("main.ssc")
        self.write("main.ssc", PROGRAM)
        for name in ("main.ssc", "link.png", "photo.png"):
            before = (self.folder / name).read_bytes()
            result = self.capture("--screenshot", name)  # with no last frame to wait for
            self.assertEqual((result.returncode, (self.folder / name).read_bytes()), (1, before))
            self.assertIn(f"will not overwrite `{name}`, which is not a PNG", result.stderr)
        for name in ("old", self.write("empty", "").name):
            self.succeed(self.capture("--frames", "1", "--screenshot", name))
            self.assertEqual(harness.load_picture(self.folder / name).size, (8, 8))

    def test_a_recording_removes_the_old_frames_and_nothing_else(self) -> None:
        self.succeed(self.capture("--frames", "9", "--record", "film"))
        film = self.folder / "film"
        (film / "000004.png").unlink()
        (film / "000005.png").rename(film / "best.png")
        (film / "000006.png").rename(film / "6.png")
        Image.new("RGB", (8, 8)).save(film / "000009.png")
        self.write("film/000010.png", "notes")
        (film / "000011.png").mkdir()
        others = ["000009.png", "000010.png", "000011.png", "6.png", "best.png"]
        self.succeed(self.capture("--frames", "3", "--record", "film"))
        self.assertEqual(self.film(), ["000000.png", "000001.png", "000002.png", *others])
        self.succeed(self.capture("--record", "film", "exit early"))
        self.assertEqual(self.film(), ["000000.png", "000001.png", *others])

    def test_a_recording_overwrites_no_other_file(self) -> None:
        self.succeed(self.capture("--frames", "2", "--record", "film"))
        own = self.write("film/000003.png", "notes")
        for limit, frames_left in ((["--frames", "4"], 2), ([], 3)):
            result = self.capture(*limit, "--record", "film")
            self.assertIn("`film/000003.png`, which is not a recorded frame", result.stderr)
            self.assertEqual((result.returncode, own.read_text()), (1, "notes"))
            self.assertEqual(len(self.film()), frames_left + 1)
        self.assertIn("cannot record into `main.ssc`", self.capture("--record", "main.ssc").stderr)
