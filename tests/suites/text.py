"""Fonts from files, and the glyph atlas over a long run. Layout is in programs/ and pictures/."""

import struct
from pathlib import Path

import harness

PROPORTIONAL = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
MONOSPACED = Path("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf")


@harness.on_es_too
class Text(harness.TestCase):
    def test_a_loaded_font_is_used_beside_the_default(self) -> None:
        if not MONOSPACED.exists():
            self.skipTest(f"there is no {MONOSPACED}")
        self.write("é MONO.TTF", MONOSPACED.read_bytes())
        self.assertEqual(self.succeed(self.run_source("""import "text";
            for (font in array(load_font("é MONO.TTF"), default_font))
              print(measure_text("ii", font: font) == measure_text("WW", font: font))""")),
                         "true\nfalse\n")

    def test_a_font_without_a_table_for_unicode(self) -> None:
        """Its one table gives A the glyph of `@`, as a symbol font would or as an old Mac's."""
        if not PROPORTIONAL.exists():
            self.skipTest(f"there is no {PROPORTIONAL}")
        paths = []
        for platform, code in [(3, 0xF041), (1, 0x41)]:
            font = bytearray(PROPORTIONAL.read_bytes().replace(b"post", b"posy", 1))  # no names
            table, = struct.unpack_from(">I", font, font.index(b"cmap") + 8)
            struct.pack_into(">4HI6H", font, table, 0, 1, platform, 0, 12, 6, 12, 0, code, 1, 35)
            paths.append(self.write(f"{platform}.ttf", bytes(font)))
        self.assertEqual(self.succeed(self.run_source("""import "text";
            for (path in arguments()) (
              def width(text: String) measure_text(text, font: load_font(path)).x;
              print(width("A") == measure_text("@").x);
            )""", *paths)), "true\n" * 2)

    def test_ever_new_sizes_take_bounded_memory(self) -> None:
        def stats(frames: int) -> dict[str, float]:
            result = self.run_source("""import "text";
                render < draw_text("WM@%&", vec2(0), 200 + frame_count() / 4) >""",
                                     "--headless", "--size", "16x16", "--frames", str(frames),
                                     "--stats")
            return self.stats(result)
        early, late = stats(200), stats(1200)
        self.assertLess(late["gl_objects"], early["gl_objects"] + 6)
        self.assertLess(late["heap_bytes"], early["heap_bytes"] + 12e6)
