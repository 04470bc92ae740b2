"""Faults in drawing, pictures written to files, and long runs."""

import harness

PREAMBLE = """var spot = array(vec4(0), vec4(1), vec4(2));
def bind() vertex < gl_Position = spot; fragment < gl_FragColor = vec4(1) > >;
def show(picture: Texture) (
  vertex < gl_Position = spot; fragment < gl_FragColor = texture(picture, vec2(0)) > >;
  draw_arrays(3));
def pieces(n: Int): glsl<Float> = if (n == 1) glsl< 1.0 > else (
  var (a, b) = (pieces((n - 1) // 2), pieces(n - 1 - (n - 1) // 2)); glsl< [a] + [b] >);
def compose(code: glsl<Float>) (vertex < gl_Position = vec4([code]) >; draw_arrays(3));
var fault = arguments()[0];
"""

# The code, the message, and the line of the preamble that is blamed if not the code's own.
FAULTS = [
    ("draw_arrays(3)", "no shader is bound", 0),
    ("bind(); draw_arrays(4)", "reaches vertex 3, but the shader's `spot` has 3 elements", 0),
    ("bind(); draw_arrays(-3)", "cannot draw -3 vertices", 0),
    ("bind(); draw_arrays(3, first: 2147483647)", "cannot draw 3 vertices starting at", 0),
    ("bind(); draw_mesh(array(0, 1, 3))", "index 2 of this draw is 3, but", 0),
    ("bind(); draw_mesh(array(0, -1, 2))", "index 1 of this draw is -1, but", 0),
    ("bind(); draw_mesh(array(0, 1, 2), 6)", "needs 6 indices, but the array has 3", 0),
    ("for (i in 0..9) (if (i == 8) (pop(spot); 0) else 0; bind(); draw_arrays(3))",
     "`spot` has 2 elements", 0),
    ("var t = render_target(2, 2); set_target(t); show(target_texture(t))",
     "reads `picture` while this draw writes it", 5),
    ("var p = array(1.0); var t = texture(p, 1, 1); pop(p); show(t)",
     "needs 1 pixels, but its array has 0", 5),
    ("texture(array(1.0), 2, 2)", "a texture of 2 by 2 needs 4 pixels, but its array has 1", 0),
    ("texture(0, 5)", "a texture cannot be 0 by 5 pixels", 0),
    ("texture(1, 1000000)", "a texture cannot be 1 by 1000000 pixels", 0),
    ("set_target(render_target(array(texture(1, 1), texture(2, 2)))); clear_depth()",
     "must have one size", 0),
    ("render_target(generate(9, fun i:Int -> texture(1, 1)))", "slots 0 to 7, not 8", 0),
    ("attach(createFramebuffer(), cube_texture(1), 6)", "faces 0 to 5, not 6", 0),
    ("attach(screenbuffer, texture(1, 1))", "the screen cannot be given a texture", 0),
    ("target_texture(render_target(1, 1), 1)", "no texture in slot 1", 0),
    ("read_pixel(-1, 0)", "pixel (-1, 0) is outside the target", 0),
    ("set_viewport(0, 0, -1, 5)", "a viewport cannot be -1 by 5", 0),
    ("set_window_size(0, 5)", "a window cannot be 0 by 5", 0),
    ("pop_state()", "has no `push_state`", 0),
    ("for (i in 0..1025) push_state()", "nested 1024 deep", 0),
    ('save_png(texture(1, 1), "missing/a.png")', "cannot write `missing/a.png`", 0),
    ("var p = pieces(1023); compose(glsl< [p] + [pieces(1)] >)", "more than 1024 pieces", 8),
]


@harness.on_es_too
class Drawing(harness.TestCase):
    def test_faults_are_located(self) -> None:
        lines = [f'if (fault == "{i}") ({code}; print("no fault"));\n'
                 for i, (code, _, _) in enumerate(FAULTS)]
        program = self.runner_of(self.write("main.ssc", PREAMBLE + "".join(lines)))
        for i, (code, message, blamed) in enumerate(FAULTS):
            with self.subTest(code):
                result = harness.run(*program, "--headless", str(i), cwd=self.folder, env=self.gl)
                line = blamed or PREAMBLE.count("\n") + 1 + i
                self.assertRegex(result.stderr, rf"^main.ssc:{line}:\d+: error: ")
                self.assertIn(message, result.stderr)
                self.assertEqual(result.returncode, 1)

    def test_as_much_as_the_limits_allow(self) -> None:
        text = PREAMBLE + """
            for (i in 0..1024) push_state();
            render_target(generate(8, fun i:Int -> texture(1, 1)));
            var p = pieces(1023);
            compose(glsl< [p] + 1 >);
            print(read_pixel(0, 0).x);"""
        self.assertEqual(self.succeed(self.run_source(text, "--headless", "none")), "0\n")

    def test_too_many_attributes(self) -> None:
        result = self.run_source("""var code = glsl< vec4(1) >;
            for (n in 1..6) (
              var (turns, rest) = (array(mat4()), code);
              code = glsl< turns * [rest] >;
              vertex < gl_Position = [code] >;
              draw_points(1);
              print(n, read_pixel(0, 0).w);
            )""", "--headless")
        self.assertEqual(result.stdout.count("\n"), 4)
        self.assertRegex(result.stderr, r"^main.ssc:5:\d+: error: this shader uses 20 .* most 16")

    @harness.not_on("web windows linux", "it needs a driver that links nothing")
    def test_shader_variants_are_kept_up_to_the_limits(self) -> None:
        program = self.folder / "variants"
        self.succeed(harness.ssc("build", "-o", program, self.write("main.ssc", """
            def digits(n: Int): glsl<Float> = if (n == 0) glsl< 0.0 > else (
              var rest = digits(n // 2);
              if (n % 2 == 0) glsl< [rest] * 2 > else glsl< [rest] + 1 >
            );
            var (total, in_a_frame) = (count(arguments()[0]), count(arguments()[1]));
            render < for (i in 0..in_a_frame) (
              var code = digits((frame_count() * in_a_frame + i) % total);
              vertex < gl_Position = vec4([code]) >;
              draw_points(1);
            ) >""")))
        for total, in_a_frame, are_kept in [(256, 1, True), (257, 1, False),
                                            (2048, 2048, True), (2049, 2049, False)]:
            dumps = self.folder / str(total)
            self.succeed(harness.run(
                program, "x" * total, "x" * in_a_frame, "--headless", "--size", "1x1", "--frames",
                str(total // in_a_frame + 1),
                env={**self.gl, **harness.NO_PIXELS, "SSC_DUMP_SHADERS": str(dumps),
                     "MESA_SHADER_CACHE_DISABLE": "true"}))
            self.assertEqual(len(list(dumps.glob("*.vert"))) == total, are_kept, total)

    def test_layers_are_saved_as_they_look(self) -> None:
        self.gl = self.gl and harness.es_with("EXT_float_blend")
        result = self.run_source("""
            import "draw2d";
            var dot = sprite(image(1, 1, vec4(1, 0.5, 0, 0.4)));
            for (blend in array(Blend.Alpha, Blend.Add))
              for (kind in array(PixelFormat.Rgba8, PixelFormat.Rgba16f, PixelFormat.Rgba32f,
                                 PixelFormat.Srgb8)) (
                var (layer, path) = (render_target(2, 1, kind), "layer" + ".png");
                draw_to(layer, < draw_sprite(dot, vec2(0), blend: blend) >);
                save_png(target_texture(layer), path);
                for (x in 0..2) print(round(20 * pixel(load_image(path), x, 0)));
              )""", "--headless")
        linear, srgb = (f"vec4(20, {green}, 0, 8)\nvec4(0, 0, 0, 0)\n" for green in (10, 15))
        self.succeed(result)
        self.assertEqual(result.stdout, (linear * 3 + srgb) * 2)

    def test_pictures_are_written_upright(self) -> None:
        self.succeed(self.run_source("""
            save_png(texture(array(vec3(1, 0, 0), vec3(0, 0, 1)), 1, 2), "texture.png");
            clear(vec3(1));
            screenshot("setup.png");
            render <
              set_scissor(0, 0, 3, 1);
              clear(vec3(frame_count() / 5, 1, 0));
              if (frame_count() == 1) (screenshot("second.png"); screenshot("again.png"));
              if (frame_count() == 2) quit();
            >""", "--headless", "--size", "3x2", "--record", "film", "--screenshot", "last.png"))
        self.assertEqual(len(list((self.folder / "film").iterdir())), 3)
        for name, top, bottom in [("texture.png", (0, 0, 255), (255, 0, 0)),
                                  ("film/000000.png", (0, 0, 0), (0, 255, 0)),
                                  ("second.png", (0, 0, 0), (51, 255, 0)),
                                  ("again.png", (0, 0, 0), (51, 255, 0)),
                                  ("setup.png", (255, 255, 255), (255, 255, 255)),
                                  ("last.png", (0, 0, 0), (102, 255, 0))]:
            picture = harness.load_picture(self.folder / name)
            self.assertEqual([picture.getpixel((0, y)) for y in (0, 1)], [top, bottom], name)

    def test_the_linked_shaders_are_valid(self) -> None:
        source = harness.TESTS / "programs/drawing/shaders.ssc"
        self.succeed(harness.ssc("run", source, "--headless",
                                 env={**self.gl, "SSC_DUMP_SHADERS": str(self.folder)}))
        programs = list(self.folder.glob("*.vert"))
        self.assertTrue(programs)
        for vertex in programs:
            self.succeed(harness.run("glslangValidator", "-l", vertex, vertex.with_suffix(".frag")))

    def test_the_default_camera_yields_to_the_program(self) -> None:
        self.assertEqual(self.succeed(self.run_source("""
            def place() round(eye(view).z);
            print(place());
            render <
              print(place(), round(projection[1].y / projection[0].x));
              if (frame_count() == 0) (view = translation(0, 0, -5); set_window_size(30, 10));
              if (frame_count() == 1) (projection = mat4(); set_orbit(vec3(0, 0, 7), vec3(0)));
            >""", "--headless", "--frames", "3")), "30\n30 2\n5 3\n7 1\n")

    def long_run(self, frames: int) -> dict[str, float]:
        result = self.run_source("""
            def digits(n: Int): glsl<Float> = if (n == 0) glsl< 0.0 > else (
              var rest = digits(n // 2);
              if (n % 2 == 0) glsl< [rest] * 2 > else glsl< [rest] + 1 >
            );
            render <
              var spot = filled(300, vec4(0));
              var target = render_target(16, 16);
              draw_to(target, < clear(vec3(1)) >);
              var picture = target_texture(target);
              var code = digits(frame_count() // 4);
              vertex <
                gl_Position = spot;
                fragment < gl_FragColor = texture(picture, vec2(2[code])) >
              >;
              draw_mesh(generate(300, fun i:Int -> i));
            >""", "--headless", "--size", "8x8", "--frames", str(frames), "--stats")
        return self.stats(result)

    def test_gl_objects_die_with_their_handles(self) -> None:
        stats = self.long_run(2000)
        self.assertLess(stats["gl_objects"], 2000)
        self.assertLess(stats["heap_bytes"], 16 << 20)
