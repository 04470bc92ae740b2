"""What llvmpipe forgives and other drivers do not, and the checks that stand in for them."""

import re
import signal
import subprocess
import time
from pathlib import Path

from PIL import ImageGrab

import harness

# Mesa then claims no more than OpenGL 3.3, and none of the extensions that came later.
OLDEST_GL = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330",
             "MESA_EXTENSION_MAX_YEAR": "2010"}

NO_DESKTOP_3_3 = {**harness.ES, "SSC_GL": None, "MESA_GL_VERSION_OVERRIDE": "3.1"}
GL_NAME = re.compile(r"\b(gl[A-Z]\w*\(|GL_[A-Z]|GL[a-z]+\b)|glad/")

WRONG_CALL = """#include <stddef.h>
void *SDL_GL_GetProcAddress(const char *name);
static inline void misuse_gl(void) {
    union { void *address; void (*enable)(unsigned); } gl = {SDL_GL_GetProcAddress("glEnable")};
    gl.enable(0xffff);
}
"""


class Portability(harness.TestCase):
    def test_samples_need_only_the_floor_and_valid_glsl(self) -> None:
        floors: dict[str, harness.Changes] = {"330 core": OLDEST_GL, "300 es": harness.ES}
        for name, source in harness.drawing_samples().items():
            for version, floor in floors.items():
                with self.subTest(name, version=version):
                    dumps = self.folder / f"{name} {version}"
                    # The driver that draws nothing has no transform feedback.
                    driver = {} if "compute <" in source.read_text() else harness.NO_PIXELS
                    self.succeed(harness.ssc(
                        "run", source, "--headless", "--size", "32x32", "--frames", "2",
                        "--compute", "gpu",
                        env={**floor, **driver, "SSC_DUMP_SHADERS": str(dumps)}))
                    self.assert_valid_glsl(dumps, version)

    def assert_valid_glsl(self, dumps: Path, version: str) -> None:
        stages = list(dumps.iterdir())
        self.assertEqual({stage.read_text(encoding="utf-8").partition("\n")[0] for stage in stages},
                         {f"#version {version}"})
        self.succeed(harness.run("glslangValidator", *stages))

    def test_es_stands_in_for_an_old_desktop_gl(self) -> None:
        source, dumps = harness.ROOT / "samples/shadows.ssc", self.folder / "dumps"
        on_desktop = self.screenshot(source)
        self.gl = {**NO_DESKTOP_3_3, "SSC_DUMP_SHADERS": str(dumps)}
        self.assert_same_picture(self.screenshot(source), on_desktop, harness.ES_PIXEL_SHARE,
                                 harness.ES_CHANNEL_TOLERANCE)
        self.assert_valid_glsl(dumps, "300 es")

    def test_the_glsl_that_filters_is_valid(self) -> None:
        dumps = self.folder / "dumps"
        self.gl = {**harness.ES, "SSC_DUMP_SHADERS": str(dumps)}
        self.screenshot(harness.TESTS / "pictures/drawing/float_filters.ssc")
        self.assertTrue(any("ssc_mix" in stage.read_text("utf-8") for stage in dumps.iterdir()))
        self.assert_valid_glsl(dumps, "300 es")

    def test_blending_floats_needs_an_extension_on_es(self) -> None:
        text = """set_target(render_target(1, 1, PixelFormat.R32f));
            vertex < gl_Position = vec4(0, 0, 0, 1); fragment < gl_FragColor = vec4(3) > >;
            for (i in 0..2) draw_overlay(1, Primitive.Points, Blend.Add);
            print(read_pixel(0, 0).x)"""
        self.gl = harness.es_with("EXT_float_blend")
        self.assertEqual(self.succeed(self.run_source(text, "--headless")), "18\n")
        self.gl = harness.ES
        result = self.run_source(text, "--headless")
        self.assertRegex(result.stderr, r"^main.ssc:3:\d+: error: this GPU cannot blend into")
        self.assertEqual(result.returncode, 1)

    def test_a_window_shows_an_srgb_screen_alike_on_es(self) -> None:
        program = self.folder / "blue"
        self.succeed(harness.ssc("build", "-o", program, self.write("main.ssc", """
            set_srgb_screen(count(arguments()) > 0);
            render < clear(vec3(0.2, 0.002, 1)); write_file("frames", str(frame_count())) >""")))
        display = self.enterContext(harness.virtual_display("64x64"))
        for gl in {}, harness.ES, harness.es_with("EXT_sRGB_write_control"):
            for words, color in ([], (51, 1, 255)), (["srgb"], (124, 7, 255)):
                frames = self.write("frames", "0")
                with subprocess.Popen([str(program), "--size", "64x64", *words], cwd=self.folder,
                                      env=harness.environment({**gl, "DISPLAY": display})) as child:
                    try:
                        while child.poll() is None and int(frames.read_text("utf-8")) < 3:
                            time.sleep(0.01)
                        shown = ImageGrab.grab(xdisplay=display).getpixel((32, 32))
                    finally:
                        child.kill()
                self.assertEqual(shown, color, (gl, words))

    def test_only_the_device_layer_names_gl(self) -> None:
        runtime = harness.ROOT / "runtime"
        naming = {file.relative_to(runtime).parts[0] for file in runtime.rglob("*.[ch]")
                  if GL_NAME.search(file.read_text(encoding="utf-8"))}
        self.assertEqual(naming, {"device"})

    def test_a_gl_error_fails_a_test(self) -> None:
        self.write("wrong.h", WRONG_CALL)
        self.write("main.ssc", """extern header "./wrong.h"; extern def misuse_gl();
            render < if (count(arguments()) > 0) misuse_gl(); texture(1, 1); >""")

        def run(*words: str, env: harness.Changes | None = None) -> harness.Result:
            return harness.ssc("run", "main.ssc", "--headless", "--size", "1x1", "--frames", "1",
                               *words, cwd=self.folder, env=env)

        self.succeed(run())
        self.succeed(run("wrong", env={"SSC_GL_DEBUG": None}))
        for driver in [{}, {"MESA_EXTENSION_OVERRIDE": "-GL_KHR_debug"}, OLDEST_GL, harness.ES]:
            result = run("wrong", env=driver)
            self.assertEqual(result.returncode, 1, driver)
            self.assertIn("error: GL error", result.stderr)

    def test_derivatives_are_not_moved_into_branches(self) -> None:
        self.write("main.ssc", """var picture = texture(1, 1);
            vertex < fragment <
              var (color, slope) = (texture(picture, gl_FragCoord.xy), dFdx(gl_FragCoord.z));
              if (gl_FragCoord.x > 1) discard;
              gl_FragColor = if (gl_FragCoord.y > 1) color else vec4(slope);
            > >""")
        self.succeed(harness.ssc("emit", "main.ssc", "-o", "out", cwd=self.folder))
        shader, = (self.folder / "out").glob("*.frag")
        before_branch = shader.read_text(encoding="utf-8").partition("if (")[0]
        self.assertIn("texture(", before_branch)
        self.assertIn("dFdx(", before_branch)

    def test_glsl_avoids_what_nvidias_driver_gets_wrong(self) -> None:
        self.write("main.ssc", """vertex <
              var (m, pervertexNV) = (mat2(), abs(gl_VertexID));
              m[1].x = pervertexNV;
              var both = array(m, m);
              both[pervertexNV][0] = vec2(3);
              gl_Position.xy = both[0][pervertexNV];
            >""")
        self.succeed(harness.ssc("emit", "main.ssc", "-o", "out", cwd=self.folder))
        shader, = (self.folder / "out").glob("*.vert")
        text = shader.read_text(encoding="utf-8")
        self.assertIn("m[1] = column;", text)
        self.assertIn("matrix[0] = vec2(3.0);", text)
        self.assertNotRegex(text, r"\b(pervertexNV|abs)\b")

    def test_sdl_never_takes_the_signals(self) -> None:
        program = self.folder / "stuck"
        self.succeed(harness.ssc("build", "-o", program, self.write("main.ssc", """
            gamepad_connected(0);
            write_file("/dev/stdout", "started\\n");
            while (true) ();""")))
        with subprocess.Popen([program], stdout=subprocess.PIPE,
                              env=harness.environment()) as child:
            try:
                assert child.stdout
                self.assertEqual(child.stdout.readline(), b"started\n")
                child.terminate()
                self.assertEqual(child.wait(20), -signal.SIGTERM)
            finally:
                child.kill()
