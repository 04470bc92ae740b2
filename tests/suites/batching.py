"""Which draws merge, and that merging leaves the picture of -O0."""

import harness

# `tile(i)` is where draw i goes. Tiles overlap, so their order shows.
PREAMBLE = """
var corner = array(vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1));
var quad = array(0, 1, 2, 2, 1, 3);
def tile(i: Int, corner: Vec2): Vec4 =
  vec4((vec2(i % 8, i // 8 % 8) + 1.5 * corner) / 4.5 - 1, 0, 1);
def tint(i: Int): Vec4 = vec4(i % 3 / 2, i % 5 / 4, i % 7 / 6, 0.6);
def put(i: Int, color: Vec4) (
  vertex < gl_Position = tile(i, corner); fragment < gl_FragColor = color > >;
  draw_mesh(quad, 6);
);
set_depth_test(false);
set_blend(Blend.Alpha);
"""


def each(count: int, pattern: str, separator: str = " ") -> str:
    return separator.join(pattern.replace("#", str(i)) for i in range(count))


@harness.on_es_too
class Batching(harness.TestCase):
    def draw(self, text: str, picture: str, *flags: str) -> dict[str, float]:
        result = self.run_source(
            PREAMBLE + text, "--headless", "--frames", "2", "--size", "72x72", "--stats",
            "--screenshot", picture, flags=flags)
        return self.stats(result)

    def check(self, text: str, draws: int, gl_draws: int) -> None:
        literal = self.draw(text, "literal.png", "-O0")
        merged = self.draw(text, "merged.png")
        self.assertEqual((literal["draws"], literal["gl_draws"]), (draws, draws))
        self.assertEqual((merged["draws"], merged["gl_draws"]), (draws, gl_draws))
        colors = harness.load_picture(self.folder / "literal.png").getcolors(72 * 72)
        self.assertGreater(len(colors or []), 8, "the picture should show its draws")
        self.assert_same_picture(self.folder / "merged.png", self.folder / "literal.png", 0, 1)

    def test_through_calls_and_closures(self) -> None:
        self.check("""
            def repeat(n: Int, body: Int -> Void): Void = if (n > 0) (repeat(n - 1, body); body(n));
            var painters = generate(4, fun row:Int -> fun i:Int -> put(16 * row + i, tint(i)));
            render < for (painter in painters) repeat(16, painter) >""", 64, 1)

    def test_any_mix_of_values(self) -> None:
        self.check("""
            type Look = { turn: Mat2, lit: Bool, steps: Int3, shade: Float };
            var glow = 0.0;
            render < for (i in 0..64) (
              if (i < 9) glow = i / 20;
              var look = Look(rotation(i // 40 / 9), i % 4 == 3, int3(1, i // 20, 2), i / 64);
              vertex <
                gl_Position = tile(i, look.turn * corner);
                fragment <
                  gl_FragColor = vec4(look.shade, look.steps.y / 3, if (look.lit) 1 else glow, 0.7)
                >
              >;
              draw_mesh(quad, 6);
              if (i == 30) break;
            ) >""", 31, 1)

    def test_a_copy_made_before_the_camera_moves(self) -> None:
        self.check("""
            def move() = view[3].x = 0.9;
            render < view[3].x = 0.2; for (i in 0..64) (
              var red = view[3].x;
              if (i == 20) move();
              vertex < gl_Position = tile(i, corner); fragment < gl_FragColor = tint(i) * red > >;
              draw_mesh(quad, 6);
            ) >""", 64, 1)

    def test_a_value_that_only_ever_leaves_the_loop(self) -> None:
        self.check("""
            render < for (i in 0..64) (
              if (i == 40) ( var x: Int = $[ if (count(quad) > 0) $<break> else $<continue> ] );
              put(i, tint(i));
            ) >""", 40, 1)

    def test_settings_that_come_back_keep_the_batch(self) -> None:
        self.check("""
            render < for (i in 0..64) (
              set_blend(Blend.Alpha);
              push_state();
              set_blend(if (i < 32) Blend.Add else Blend.Alpha);
              put(i, tint(i));
              pop_state();
            ) >""", 64, 2)

    def test_changed_arrays_and_textures_split_the_batch(self) -> None:
        self.check("""
            var pixels = array(tint(1), tint(2));
            var picture = texture(pixels, 2, 1);
            render < for (i in 0..64) (
              if (i == 10) corner[3] = vec2(0.7 + frame_count() / 5);
              if (i == 20) pixels[0] = tint(3 + frame_count());
              if (i == 30) quad[0] = 1 - frame_count();
              if (i == 40) set_filter(picture, if (frame_count() == 0) Filter.Nearest
                                               else Filter.Linear);
              vertex <
                gl_Position = tile(i, corner);
                fragment < gl_FragColor = texture(picture, corner) >
              >;
              draw_mesh(quad, 6);
            ) >""", 64, 5)

    def test_a_target_read_after_drawing(self) -> None:
        self.check("""
            var target = render_target(8, 8);
            render < for (round in 0..4) (
              draw_to(target, < for (i in 0..16) put(16 * round + i, tint(i)) >);
              var picture = target_texture(target);
              for (i in 16 * round..16 * round + 16) (
                vertex <
                  gl_Position = tile(i, corner);
                  fragment < gl_FragColor = texture(picture, corner) >
                >;
                draw_mesh(quad, 6);
              )
            ) >""", 128, 8)

    def test_open_code_and_composed_shaders(self) -> None:
        self.check("""
            def shade(i: Int): glsl<Vec4> = (
              var color = tint(i);
              if (i < 48) glsl< color > else glsl< color * corner.x >
            );
            render < for (i in 0..64) (
              var code = shade(i);
              vertex <
                gl_Position = tile(i, $[ if (i < 16) $< corner * 0.5 > else $< corner * 1 > ]);
                fragment < gl_FragColor = 2[code] >
              >;
              draw_mesh(quad, 6);
            ) >""", 64, 3)

    def test_a_full_batch_is_followed_by_another(self) -> None:
        self.check("""
            render < for (i in 0..20000) (
              var turn = rotation_z(i) * translation(0.9 * i / 20000, 0, 0);
              vertex <
                gl_Position = turn * vec4(corner / 40, 0, 1);
                fragment < gl_FragColor = vec4(corner, 1, 0.5) >
              >;
              draw_mesh(quad, 6);
            ) >""", 20000, 2)

    def at_limits(self, attributes: int, varyings: int, textures: int) -> str:
        """A shader with so many of each in both stages, beside two values that vary."""
        looks = each(textures, "+ texture(picture#, place.xy)")
        return f"""
            {each(attributes, "var data# = generate(4, fun i:Int -> tint(i + #));")}
            {each(textures, "var picture# = texture(array(tint(#)), 1, 1);")}
            render < for (i in 0..64) (
              var color = tint(i);
              vertex <
                gl_Position = tile(i, corner);
                var place = gl_Position;
                var base = place {each(attributes, "+ data#")} {looks};
                {each(varyings, "var part# = sin(base * #.5);")}
                fragment <
                  var place = gl_FragCoord;
                  gl_FragColor = color + sin(place {each(varyings, "+ part#")} {looks}) / 9;
                >
              >;
              draw_mesh(quad, 6);
            ) >"""

    def test_no_attribute_is_free(self) -> None:
        self.check(self.at_limits(15, 1, 0), 64, 1)

    def test_no_varying_is_free(self) -> None:
        self.check(self.at_limits(0, 15, 0), 64, 64)

    def test_no_attribute_or_texture_is_free(self) -> None:
        self.check(self.at_limits(15, 1, 16), 64, 64)

    def test_more_varies_than_varyings_can_carry(self) -> None:
        self.check(f"""
            render < for (i in 0..64) (
              {each(5, "var turn# = rotation(i + #, vec3(1, 2, #));")}
              vertex <
                gl_Position = tile(i, corner);
                fragment < gl_FragColor = sin({each(5, "turn# * sin(", "")}gl_FragCoord{")" * 6} >
              >;
              draw_mesh(quad, 6);
            ) >""", 64, 1)

    def test_more_values_vary_than_a_record_holds(self) -> None:
        self.check(f"""
            render < for (i in 0..16) (
              {each(70, "var shade# = sin(i + #);")}
              vertex <
                gl_Position = tile(i, corner);
                fragment <
                  var sum = corner.x;
                  {each(70, "sum = sin(sum) / 2 + shade#;")}
                  gl_FragColor = vec4(sum, corner, 1);
                >
              >;
              draw_mesh(quad, 6);
            ) >""", 16, 16)
