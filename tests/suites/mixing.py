"""Unlike draws merge, and every frame stays that of -O0, in cases that the generator's `mixtures`
do not reach."""

import harness
from harness import load_picture
from watching import Watched

FRAMES = 5
ALWAYS = {"SSC_JOIN": "always"}

# `crowd` draws three shaders, five meshes and six textures in no order. Neighbours overlap.
PREAMBLE = """
import "draw2d";
import "lighting";
import "noise";
import "text";
def pick(i: Int, sides: Int): Int = (scramble(i) >> 8) % sides;
def tint(i: Int): Vec4 = vec4(random_vec3_at(i), 0.7);
def spot(i: Int): Vec3 = vec3(i % 12 - 5.5, i // 12 % 12 - 5.5, pick(i, 2)) * 2;
def clip(i: Int, corner: Vec3): Vec4 = projection * view * vec4(spot(i) + 3 * corner, 1);
def speckles(salt: Int, width: Int = 8, height: Int = 8): Image =
  paint_image(width, height, fun (p) -> vec4(random_vec3_at(int3(int2(p), salt)), 1));
var meshes = generate(5, fun (i) -> cone_mesh(0.5, 1, 3 + i));
var skins = generate(6, fun (i) -> texture(speckles(i)));
def colored(i: Int, m: Mesh) (
  var color = tint(i);
  vertex < gl_Position = clip(i, m.positions); fragment < gl_FragColor = color > >;
  draw(m);
);
def textured(i: Int, m: Mesh, skin: Texture) (
  vertex <
    gl_Position = clip(i, m.positions);
    fragment < gl_FragColor = texture(skin, m.texcoords) >
  >;
  draw(m);
);
def lit(i: Int, m: Mesh) draw(m, Material(vec4(tint(i).rgb, 1)), translation(spot(i)) * scaling(3));
def one(i: Int) match (pick(i, 3)) {
  0 -> colored(i, meshes[i % 5]),
  1 -> textured(i, meshes[i % 5], skins[pick(i + 1, 6)]),
  _ -> lit(i, meshes[i % 5]),
};
def crowd() for (i in 0..144) one(i);
push(lights, directional_light(vec3(-1)));
"""


def each(count: int, pattern: str, separator: str = " ") -> str:
    return separator.join(pattern.replace("#", str(i)) for i in range(count))


@harness.on_es_too
class Mixing(harness.TestCase):
    def record(self, text: str, folder: str, *options: str) -> harness.Result:
        self.gl = {**self.gl, **ALWAYS}
        return self.run_source(
            PREAMBLE + text, "--headless", "--frames", str(FRAMES), "--size", "96x96", "--stats",
            "--record", folder, *options, flags=["-O0"] if folder == "literal" else [])

    def check(self, text: str, most_gl_draws: int | None, *options: str) -> str:
        """Gives what was printed. With None, the draws need not merge."""
        literal, merged = (self.record(text, name, *options) for name in ("literal", "merged"))
        self.assertEqual(self.succeed(merged), self.succeed(literal))
        for name in (f"{frame:06}.png" for frame in range(FRAMES)):
            expected = self.folder / "literal" / name
            self.assertGreater(len(load_picture(expected).getcolors(96 * 96) or []), 8)
            self.assert_same_picture(self.folder / "merged" / name, expected, 0, 0)
        if most_gl_draws is not None:
            self.assertLessEqual(self.stats(merged)["gl_draws"], most_gl_draws)
        return merged.stdout

    def test_on_the_screen(self) -> None:
        self.check("render < crowd() >", 1)

    def test_antialiased_srgb_screen(self) -> None:
        self.check("set_antialiasing(4); set_srgb_screen(true); render < crowd() >", 1)

    def test_the_driver_regroups_no_sum(self) -> None:
        self.check("""
            var canvas = render_target(64, 64, PixelFormat.Rgba32f);
            for (skin in skins) (set_filter(skin, Filter.Nearest); set_wrap(skin, Wrap.Mirror));
            def summed(i: Int, m: Mesh, skin: Texture) vertex <
              gl_Position = clip(i, m.positions);
              var (uv, wave, other) = (m.texcoords, view[3] / 32 + 0.5, cos(m.texcoords.xyxy));
              fragment <
                gl_FragColor = (wave + texture(skin, uv.yx / 4) + other + texture(skin, uv)) / 4
              >
            >;
            render <
              draw_to(canvas, < clear_depth(); for (i in 0..144) (
                summed(i, meshes[0], skins[i % 2]);
                draw(meshes[0]);
              ) >);
              print(hash(read_pixels(canvas)));
              crowd();
            >""", 2)

    def test_wireframe_comes_and_goes(self) -> None:
        self.check("render < set_wireframe(frame_count() == 2); crowd() >", 1)

    def test_shadows_and_effects(self) -> None:
        self.check("""
            import "post";
            lights[0].shadows = true;
            def things() for (i in 0..144) draw(meshes[i % 5], Material(color_map: skins[i % 6],
              alpha_cutoff: i % 4 // 3 / 2), translation(spot(i)) * scaling(3));
            render < with_effects(Effects(), < with_shadows(< things() >, resolution: 128) >) >""",
                   6)

    def test_several_colour_outputs(self) -> None:
        self.check("""
            var layers = generate(3, fun (i) -> texture(48, 48));
            var target = render_target(layers);
            def split(i: Int, m: Mesh) vertex <
              gl_Position = clip(i, m.positions);
              fragment < gl_FragColor = vec4(m.texcoords, 0, 1); gl_FragColor2 = vec4(i / 144) >
            >;
            def swapped(i: Int, m: Mesh) vertex <
              gl_Position = clip(i, m.positions);
              fragment < gl_FragColor2 = vec4(m.normals, 1); gl_FragColor = vec4(i / 144) >
            >;
            render <
              draw_to(target, <
                clear(vec4(0.5)); clear_depth();
                for (i in 0..144) if (i == 70) one(i) else (
                  if (i % 2 == 0) split(i, meshes[i % 5]) else swapped(i, meshes[i % 5]);
                  draw(meshes[i % 5]);
                );
              >);
              for (i in 0..3) draw_sprite(sprite(layers[i], vec2(0)), vec2(i % 2, i // 2) * 48);
            >""", 6)

    def test_composed_shaders(self) -> None:
        self.check("""
            def scaled(by: Vec4): glsl<Vec2 -> Vec4> = < fun (uv) -> by * uv.xyxy >;
            def mapped(skin: Texture): glsl<Vec2 -> Vec4> = < fun (uv) -> texture(skin, uv) >;
            def both(a: glsl<Vec2 -> Vec4>, b: glsl<Vec2 -> Vec4>): glsl<Vec2 -> Vec4> =
              < fun (uv) -> ([a](uv) + [b](uv.yx)) / 2 >;
            def look(i: Int): glsl<Vec2 -> Vec4> = match (pick(i, 3)) {
              0 -> scaled(tint(i)),
              1 -> both(mapped(skins[i % 6]), mapped(skins[i % 5])),
              _ -> both(scaled(tint(i)), mapped(skins[i % 4])),
            };
            render < for (i in 0..144) (
              var (m, paint) = (meshes[i % 5], look(i + frame_count()));
              vertex <
                gl_Position = clip(i, m.positions);
                var uv = $[if (i % 7 == 0) $<m.texcoords.yx> else $<m.texcoords>];
                fragment < gl_FragColor = [paint](uv) >
              >;
              draw(m);
            ) >""", 2)

    def test_a_shader_prints(self) -> None:
        printed = self.check("""
            render < for (i in 0..144) (
              var m = meshes[1];
              one(i);
              vertex <
                gl_Position = clip(i, m.positions + vec3(0, 0, 1));
                fragment < print(i); gl_FragColor = vec4(i / 144) >
              >;
              draw(m);
            ) >""", None, "--probe", "51,49")
        self.assertRegex(printed, r"main.ssc:\d+: \d+")

    def test_a_bind_outlasts_its_batch_and_its_frame(self) -> None:
        self.check("""
            render <
              if (frame_count() > 0) draw_arrays(3, first: 1);
              for (i in 0..144) (one(i); if (i % 9 == 0) draw_arrays(3));
              clear_depth();
              draw_arrays(6);
              textured(frame_count(), meshes[2], skins[frame_count()]);
            >""", 5)

    def test_more_shaders_than_one_program_takes(self) -> None:
        arms = each(20, """# -> vertex < gl_Position = clip(i, m.positions);
                                fragment < gl_FragColor = vec4(m.texcoords, # / 20, 1) > >,""")
        self.check(f"""
            render < for (i in 0..288) (
              var m = meshes[i % 5];
              match (i // 72 * 4 + pick(i + frame_count(), 8)) {{ {arms} _ -> () }};
              draw(m);
            ) >""", 40)

    def test_shaders_at_their_limits(self) -> None:
        """Together they pass the limits on uniforms, varyings and textures."""
        self.check(f"""
            {each(48, "var turn# = rotation_z(# + time());")}
            def uniforms(i: Int, m: Mesh) vertex <
              gl_Position = clip(i, m.positions);
              fragment < gl_FragColor = ({each(48, "turn#[i & 1]", " + ")}) / 2 + 0.5 >
            >;
            def varyings(i: Int, m: Mesh) vertex <
              gl_Position = clip(i, m.positions);
              {each(15, "var v# = sin(m.tangents * # + i);")}
              fragment < gl_FragColor = abs({each(15, "v#", " + ")}) / 4 >
            >;
            {each(16, "var map# = texture(speckles(#));")}
            def textures(i: Int, m: Mesh) vertex <
              gl_Position = clip(i, m.positions);
              fragment < gl_FragColor = ({each(16, "texture(map#, m.texcoords)", " + ")}) / 16 >
            >;
            var heavy = array{{Int Mesh -> Void}}(uniforms, varyings, textures);
            render < for (i in 0..288) if (i % 2 == 0) one(i) else (
              heavy[if (i < 216) i // 72 else i % 3](i, meshes[i % 5]);
              draw(meshes[i % 5]);
            ) >""", None)

    def test_shaders_that_share_names_and_return_early(self) -> None:
        self.check("""
            type Pair = { low: Vec2, count: Int };
            def pair(uv: Vec2, i: Int): Pair = Pair(uv, i % 4);
            def level(p: Pair): Float = array(0.2, 0.4, 0.7, 1.0)[p.count] * p.low.x;
            render < for (i in 0..144) (
              var m = meshes[i % 5];
              match (i % 3) {
                0 -> vertex <
                  gl_Position = clip(i, m.positions);
                  var p = pair(m.texcoords, i);
                  fragment <
                    gl_FragColor = vec4(level(p));
                    if (p.low.y < 0.5) return;
                    gl_FragColor.g = 0;
                  >
                >,
                1 -> vertex <
                  gl_Position = clip(i, m.positions * level(pair(vec2(1), i)));
                  fragment < gl_FragColor = vec4(level(pair(m.texcoords, i)), 0, 1, 1) >
                >,
                _ -> one(i),
              };
              draw(m);
            ) >""", 1)

    def test_integers_and_odd_floats_keep_their_bits(self) -> None:
        self.check("""
            var bits = array(0x7fc00001, -1, 1, -2147483647 - 1, 0x7f800000, 16777217);
            var odd = array(infinity, -0.0, 1e-30, -infinity, 3e38);
            render < for (i in 0..144) (
              var (m, n, x) = (meshes[i % 5], bits[i % 6], odd[pick(i, 5)]);
              vertex <
                gl_Position = clip(i, m.positions);
                fragment < gl_FragColor = vec4(random_vec3_at(n).xy, atan(1 / x + x) / 4 + 0.5, 1) >
              >;
              draw(m);
              one(i + 1);
            ) >""", 1)

    def test_more_draws_and_kinds_than_a_batch_takes(self) -> None:
        self.check("""
            var shards = generate(1500, fun (i) ->
              mesh(generate(3, fun (k) -> random_vec3_at(3 * i + k) / 3)));
            set_blend(Blend.Alpha);
            set_depth_test(false);
            render < for (i in 0..40000) (
              var m = shards[if (i < 3000) i % 1500 else i % 7];
              if (i % 3 == 0) textured(i, m, skins[i % 5]) else colored(i, m);
            ) >""", 20)

    def test_more_textures_than_an_array_takes(self) -> None:
        self.check("""
            var icons = generate(600, fun (i) -> sprite(speckles(i, 3 + i % 5, 4)));
            render < for (i in 0..600)
              draw_sprite(icons[(i + 7 * frame_count()) % 600], vec2(i % 25, i // 25) * 4) >""",
                   None)

    def test_filtered_sprites_of_odd_sizes(self) -> None:
        self.check("""
            var icons = generate(12, fun (i) ->
              sprite(speckles(i, 3 + 7 * i, 70 - 5 * i), smooth: i % 3 > 0));
            render < for (i in 0..144)
              draw_sprite(icons[pick(i, 12)], spot(i).xy * 4 + 48, i + time(),
                          0.2 + i % 5 / 7) >""",
                   2)

    def test_ranges_far_into_a_large_array(self) -> None:
        self.check("""
            var points = generate(70000, fun (i) -> random_vec3_at(i) - 0.5);
            var few = slice(points, 0, 4200);
            render < for (i in 0..288) (
              var from = if (i % 50 == 0) points else few;
              var first = count(from) - 3 - i * 3;
              vertex <
                gl_Position = clip(i, from);
                var shade = gl_VertexID % 9 / 8;
                fragment < gl_FragColor = vec4(shade, from.xy, 1) >
              >;
              draw_arrays(3, first: first);
              one(i);
            ) >""", None)

    def test_one_mesh_and_image_rewritten_for_each_draw(self) -> None:
        self.check("""
            var (scratch, art) = (cone_mesh(), speckles(1));
            var live = texture(art);
            render < for (i in 0..144) (
              if (i % 36 == 0) (
                scratch.positions[0].x = random_at(i + frame_count());
                set_pixel(art, i % 7, 3, tint(i + frame_count()));
              );
              textured(i, scratch, live);
              one(i + 1);
            ) >""", 12)

    def test_a_mesh_written_after_its_draws(self) -> None:
        self.check("render < crowd(); for (p in meshes[0].positions) p.x *= 1.1; >", 2)

    def test_vertices_fetch_from_different_mipmaps(self) -> None:
        self.check("""
            render < for (i in 0..144) (
              var (m, skin) = (meshes[i % 5], skins[0]);
              vertex <
                gl_Position = clip(i, m.positions);
                var color = texelFetch(skin, int2(6, 6), i % 3) * tint(i);
                fragment < gl_FragColor = color >
              >;
              draw(m);
            ) >""", 1)

    def test_a_texture_becomes_a_target(self) -> None:
        self.check("""
            render <
              crowd();
              if (frame_count() >= 2) (
                var target = render_target(array(skins[frame_count()]));
                draw_to(target, < clear(tint(frame_count())) >);
              );
              clear_depth();
              for (i in 0..72) one(2 * i);
            >""", 4)

    def test_text_that_fills_the_atlas(self) -> None:
        self.check("""
            render < for (i in 0..60) (
              var at = spot(i * 2).xy * 4 + 30;
              draw_rectangle(at, vec2(9), tint(i));
              draw_text(str(i), at - i, 10 + i * 5 + frame_count(), tint(i + 1) * 0.4);
              draw_sprite(sprite(skins[i % 6]), at);
            ) >""", None)

    def test_what_is_dropped_before_its_draw_is_sent(self) -> None:
        self.check("""
            render < for (i in 0..144) (
              var m = cone_mesh(0.5, 1, 3 + (i + frame_count()) % 4);
              var litter = filled(200000, i);
              colored(litter[i], m);
              for (k in 0..40) one(i + k);
            ) >""", None)

    def test_a_fault_names_its_draw(self) -> None:
        result = self.record("""render < crowd();
            if (frame_count() == 3) meshes[2].indices[1] = 99;
            crowd() >""", "merged")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"main.ssc:\d+:\d+: error: .*99")


class Lasting(harness.TestCase):
    def test_an_edit_reaches_merged_draws(self) -> None:
        source = self.write("main.ssc", PREAMBLE + """
            var shown = 0;
            render <
              crowd();
              var now = hash(generate(96, fun (x) -> read_pixel(x, 50)));
              if (now != shown) print("row", now);
              shown = now;
            >""")
        game = self.enterContext(Watched(source, "--headless", "--size", "96x96", env=ALWAYS))
        game.expect("row")
        for old, new in (("= color >", "= color.bgra >"), ("3 * corner", "2.5 * corner"),
                         ("0..144) one", "0..144) if (i % 2 == 0) one"),
                         ("1, 3 + i)", "1, 4 + i)")):
            game.edit(old, new)
            row = game.expect("row")
            fresh = harness.ssc("run", "-O0", source, "--headless", "--size=96x96", "--frames=1")
            self.assertEqual(row, self.succeed(fresh).strip())

    def test_memory_stays_flat_as_meshes_and_images_come_and_go(self) -> None:
        self.gl = {**harness.NO_PIXELS, **ALWAYS}
        text = PREAMBLE + """
            render <
              var frame = frame_count();
              meshes[frame % 5] = sphere_mesh(0.5, 3 + frame % 9, 4);
              skins[frame % 6] = texture(image(8 + frame % 50, 16, tint(frame)));
              crowd();
            >"""
        early, late = (self.stats(self.run_source(text, "--headless", "--stats", "--frames", count))
                       for count in ("2000", "8000"))
        self.assertLess(late["gl_draws"], 10)
        self.assertLess(late["heap_bytes"], 1.5 * early["heap_bytes"])
        self.assertLess(late["gl_objects"], 2 * early["gl_objects"] + 1000)
