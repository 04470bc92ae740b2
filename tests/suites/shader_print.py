"""`print` in fragment shaders."""

import harness

PREAMBLE = """var corner = array(vec2(-1, -1), vec2(3, -1), vec2(-1, 3));
def cover(depth: Float, name: Int) (
  vertex < gl_Position = vec4(corner, depth, 1); fragment < print(name); gl_FragColor = vec4(1) > >;
  draw_arrays(3));
def hide(depth: Float) (
  vertex < gl_Position = vec4(corner, depth, 1); fragment < gl_FragColor = vec4(0.5) > >;
  draw_arrays(3));
"""


@harness.on_es_too
class ShaderPrint(harness.TestCase):
    def check(self, text: str, expected: list[str], *options: str) -> None:
        """The text starts on line 8."""
        for flags in ("-O0",), ():
            output = self.succeed(self.run_source(
                PREAMBLE + text, "--headless", "--size", "8x6", "--frames", "2",
                *(options or ("--probe", "2,1")), flags=flags))
            self.assertEqual(output.splitlines(), [f"main.ssc:{line}" for line in expected])

    def test_values_of_every_type_in_calls_and_loops(self) -> None:
        self.check("""type Hit = { place: Vec2, depth: Float, inside: Bool };
            def half(x: Float): Float = (print("half of", x); x / 2);
            var code = glsl< (print("a piece", frame_count()); 1.0) >;
            render < vertex < gl_Position = vec4(corner, 0, 1); fragment <
              var x = gl_FragCoord.x;
              for (i in 0..2) x = half(x);
              print(Hit(gl_FragCoord.xy, 0.1, x < 1), (-7, int2(1, 2)), mat2(x));
              print(if (x < 1) Some(x) else None, Blend.Add, dFdx(gl_FragCoord.x));
              print();
              gl_FragColor = vec4(2[code]);
            > >; draw_arrays(3) >""", [
            "9: half of 2.5", "9: half of 1.25",
            "14: Hit(place: vec2(2.5, 4.5), depth: 0.1, inside: true) (-7, int2(1, 2))"
            " mat2(vec2(0.625, 0), vec2(0, 0.625))",
            "15: Some(0.625) Add 1", "16: ", "10: a piece 1"])

    def test_the_fragment_that_shows_is_the_one_that_prints(self) -> None:
        self.check("render < for (i in 0..9) cover(abs(i - 5) / 10, i) >", ["3: 5"])

    def test_hidden_fragments_print_nothing(self) -> None:
        self.check("""var targets = generate(4, fun i:Int -> render_target(8, 6, samples: 1 + i));
            def onto(i: Int) (set_target(targets[i]); clear_depth());
            render <
              onto(0); hide(-0.5); cover(0, 0);
              onto(1); cover(0, 1); hide(-0.5);
              onto(2); cover(0, 2); hide(0.5); set_scissor(3, 0, 5, 6); cover(-0.5, 3);
              onto(3); hide(0.3); set_depth_compare(Compare.Equal); cover(0.3, 4);
              set_depth_compare(Compare.Less);
            >""", ["3: 2", "3: 4"])

    def test_each_target_prints_its_pixel_at_that_place(self) -> None:
        self.check("""var large = render_target(80, 60, PixelFormat.Rgba16f);
            def where() (
              vertex < gl_Position = vec4(corner, 0, 1); fragment < print(gl_FragCoord.xy) > >;
              draw_overlay(3));
            render < draw_to(large, < where() >); where() >""",
                   ["10: vec2(25.5, 45.5)", "10: vec2(2.5, 4.5)"])

    def test_the_limit(self) -> None:
        lines = [f"9: {i}" for i in range(2048)]
        text = """render < var n = 2047 + count(arguments());
            vertex < gl_Position = vec4(corner, 0, 1); fragment < for (i in 0..n) print(i) > >;
            draw_arrays(3) >"""
        self.check(text, lines, "--probe", "0,0", "one")
        cut = "9: (the rest is left out: a pixel prints at most 4096 numbers)"
        self.check(text, [*lines, cut], "--probe", "0,0", "one", "two")

    def test_a_click_prints_and_a_drag_does_not(self) -> None:
        self.write("events", "1 click 2 1\n2 move 0 0\n3 mouse left down\n4 move 7 5\n"
                             "5 mouse left up\n")
        self.check("render < cover(0, frame_count()) >", ["3: 1"],
                   "--input", "events", "--frames", "7")

    def test_the_picture_is_unchanged(self) -> None:
        source = self.write("main.ssc", PREAMBLE + "render < hide(0.5); set_viewport(0, 0, 90, 90);"
                            "cover(0, 1); set_viewport(0, 0, 30, 30); hide(-0.5) >")
        self.assert_same_picture(self.screenshot(source, "--probe", "50,50"),
                                 self.screenshot(source), 0, 0)

    def test_a_pixel_outside_the_picture(self) -> None:
        result = self.run_source("render < 1 >", "--headless", "--size", "8x6", "--probe", "8,0")
        self.assertIn("--probe 8,0 is outside the picture, which is 8 by 6", result.stderr)
        self.assertEqual(result.returncode, 1)
