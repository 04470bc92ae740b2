"""A page as a visitor meets it: opened from the disk in a real Chromium, with no help from ssc."""

import http.client
import re
import time
import urllib.parse
from pathlib import Path

import harness
from chromium import Chromium
from generator.campaign import WEB, cases_of, faults_in
from generator.draws import DRAW_SEQUENCES
from generator.layers import LAYERS
from generator.mixtures import MIXTURES
from generator.passes import PASSES
from generator.values import VALUES
from targets import GAME, Shipped
from watching import Watched

GREEN = (0, 255, 0)

# Puts an analyser beside the speakers, and keeps each side's loudest sample.
LISTEN = """window.loudest = [0, 0];
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to, ...rest) {
  if (to instanceof AudioDestinationNode) {
    window.audio = this.context;
    const sides = connect.call(this, audio.createChannelSplitter(2));
    for (const side of [0, 1]) {
      const meter = connect.call(sides, new AnalyserNode(audio, {fftSize: 32768}), side);
      const samples = new Float32Array(meter.fftSize);
      setInterval(() => {
        meter.getFloatTimeDomainData(samples);
        loudest[side] = Math.max(loudest[side], ...samples);
      }, 20);
    }
  }
  return connect.call(this, to, ...rest);
};"""

REPORT = """render <
  if (frame_count() == 1) print("ready");
  for (touch in touches()) if (touch.pressed || touch.released) print("touch", touch);
  if (mouse_pressed(MouseButton.Left)) print("left", mouse_position());
  if (mouse_pressed(MouseButton.Right)) print("right", mouse_position());
  if (mouse_wheel() != 0) print("wheel", mouse_wheel());
  if (key_pressed(Key.Space)) print("space");
  if (key_released(Key.LeftShift)) print("shift");
  if (gamepad_pressed(GamepadButton.Start)) print("pad", gamepad_axis(GamepadAxis.RightX));
  if (key_pressed(Key.F)) (set_fullscreen(true); capture_mouse(true));
>"""


class Web(Shipped):
    def visit(self, source: Path | str, script: str = "", *flags: str) -> Chromium:
        self.page = self.build(source)
        browser = self.enterContext(Chromium(self.folder, *flags))
        browser.prepare_pages(script)
        browser.open(self.page)
        return browser

    def test_a_game_is_played_heard_resized_and_reloaded(self) -> None:
        browser = self.visit(GAME, LISTEN, "--autoplay-policy=document-user-activation-required")
        browser.expect("best 0")
        browser.expect("size 200 150")
        self.assertEqual(browser.evaluate("document.title"), "Prize é")
        browser.click(60, 120)
        self.assertEqual(browser.expect("click"), "click vec2(60, 120)")
        browser.wait_until(lambda: browser.picture().getpixel((60, 120)) == GREEN, "the square")
        browser.key("ArrowRight", "Down")
        browser.expect("score 1")
        browser.wait_for("loudest[0] > 0.3 && loudest[1] > 0.3")
        browser.key("ArrowRight", "Up")

        browser.resize(150, 130, density=2)
        browser.expect("size 300 260")
        browser.click(20, 100)
        self.assertEqual(browser.expect("click"), "click vec2(40, 200)")
        best = browser.evaluate("localStorage.getItem('ssc-save:ssc-test/é score.txt')")
        browser.open(self.page)
        self.assertEqual(browser.expect("best"), f"best {int(best)}")
        self.assertNotEqual(best, "0")

    def test_saved_files_keep_their_format(self) -> None:
        browser = self.visit("""print(read_file(save_path("a/old.txt")));
            write_file(save_path("a/new.txt"), "é\\n")""",
                             "localStorage.setItem('ssc-save:a/old.txt', '\\xd0\\xb6')")
        browser.expect('Some("ж")')
        self.assertEqual(browser.evaluate("localStorage.getItem('ssc-save:a/new.txt')"),
                         "\xc3\xa9\n")

    def test_music_waits_for_the_first_gesture(self) -> None:
        browser = self.visit(f"""import "sound";
            play(load_music("{harness.TESTS}/sounds/tone.flac"));
            set_music_volume(0.5);
            var beep = synthesize(0.5, fun t:Float -> 0.5);
            render <
              if (frame_count() == 20) print("waited");
              if (key_pressed(Key.B)) play(beep, pan: -1, loop: true)
            >""", LISTEN, "--autoplay-policy=document-user-activation-required")
        browser.expect("waited")
        self.assertEqual(browser.evaluate("[audio.state, ...loudest]"), ["suspended", 0, 0])
        browser.click(5, 5)
        browser.wait_for("loudest[1] > 0.2")
        browser.key("KeyB")
        browser.wait_for("loudest[0] > 0.45")
        self.assertLess(browser.evaluate("loudest[1]"), 0.3)

    def test_fingers_buttons_wheel_and_gamepad(self) -> None:
        browser = self.visit(REPORT, "navigator.getGamepads = () => window.pads || []")
        browser.expect("ready")
        browser.touch("Start", (10, 20))
        self.assertIn("vec2(10, 20), pressed: true", browser.expect("touch"))
        self.assertEqual(browser.expect("left"), "left vec2(10, 20)")
        browser.touch("Start", (10, 20), (50, 60))
        self.assertIn("vec2(50, 60), pressed: true", browser.expect("touch"))
        browser.touch("End")
        self.assertIn("released: true", browser.expect("touch"))
        browser.click(7, 8, "right")
        self.assertEqual(browser.expect("right"), "right vec2(7, 8)")
        browser.mouse("Wheel", 7, 8, deltaX=0, deltaY=-100)
        self.assertEqual(browser.expect("wheel"), "wheel 1")
        browser.key("ShiftLeft")
        browser.expect("shift")
        browser.evaluate("""window.pads = [{axes: [0, 0, -1, 0],
            buttons: Array.from({length: 17}, (_, i) => ({pressed: i === 9, value: 0}))}]""")
        self.assertEqual(browser.expect("pad"), "pad -1")

    def test_typed_text(self) -> None:
        browser = self.visit("""render <
            if (typed_text() != "") print("typed", typed_text());
            if (frame_count() == 1) print("ready") >""")
        browser.expect("ready")
        browser.key("KeyA", text="é")
        self.assertEqual(browser.expect("typed"), "typed é")
        browser.send("Input.insertText", text="日本語" * 5)
        self.assertEqual(browser.expect("typed"), "typed " + "日本語" * 5)

    def test_full_screen_and_capture_follow_a_key(self) -> None:
        browser = self.visit(REPORT)
        browser.expect("ready")
        browser.key("KeyF", text="f")
        browser.wait_for("document.fullscreenElement !== null")

        # The browser refuses the capture while its window is still changing.
        def is_captured_after_a_click() -> object:
            browser.click(5, 5)
            time.sleep(0.5)
            return browser.evaluate("document.pointerLockElement?.tagName === 'CANVAS'")
        browser.wait_until(is_captured_after_a_click, "the mouse's capture")

    def test_in_a_frame_keys_do_not_scroll_the_page_around_it(self) -> None:
        browser = self.visit(REPORT, "", "--disable-smooth-scrolling")
        browser.open(self.write("outer.html", f"""<body style="margin: 0; height: 9000px">
            <iframe src="{self.page.as_uri()}" style="border: 0; width: 100px"></iframe>"""))
        browser.wait_for("frames.length === 1")
        browser.expect("ready")
        browser.click(30, 40)
        self.assertEqual(browser.expect("left"), "left vec2(30, 40)")
        browser.key("ArrowDown")
        browser.key("Space", text=" ")
        browser.expect("space")
        self.assertEqual(browser.evaluate("scrollY"), 0)
        browser.click(150, 40)
        browser.key("ArrowDown")
        browser.wait_for("scrollY > 0")

    def test_a_hidden_tab_rests(self) -> None:
        browser = self.visit(f"""import "sound";
            play(load_music("{harness.TESTS}/sounds/tone.ogg"));
            render < print("frame") >""", LISTEN, "--autoplay-policy=no-user-gesture-required")
        browser.wait_for("loudest[0] > 0")
        browser.send("Target.createTarget", url="about:blank")
        browser.wait_for("document.hidden && audio.state === 'suspended'")
        browser.printed.clear()
        time.sleep(0.5)
        browser.evaluate("0")
        self.assertEqual(browser.printed, [])
        browser.send("Page.bringToFront")
        browser.expect("frame")
        browser.wait_for("audio.state === 'running'")

    def test_a_fault_is_shown_as_text(self) -> None:
        browser = self.visit('render <\n if (frame_count() == 3) assert(false, "<b>é</b>") >')
        self.assertRegex(browser.message(), r"^main.ssc:2:\d+: error: <b>é</b>$")

    def test_a_lost_context_is_shown(self) -> None:
        browser = self.visit(REPORT)
        browser.expect("ready")
        browser.evaluate("document.querySelector('canvas').getContext('webgl2')"
                         ".getExtension('WEBGL_lose_context').loseContext()")
        self.assertIn("took the GPU away", browser.message())

    def test_missing_webgl_is_shown(self) -> None:
        self.assertIn("cannot start WebGL 2", self.visit(REPORT, "", "--disable-webgl2").message())

    def test_output_is_shown_and_the_address_gives_only_arguments(self) -> None:
        browser = self.visit("print(arguments())")
        browser.open(self.page.as_uri() + "?--frames&level=é")
        browser.wait_for("document.body?.innerText.trim() === '[\"--frames\", \"level=é\"]'")

    def test_the_address_can_ask_for_the_notices(self) -> None:
        browser = self.enterContext(Chromium(self.folder))
        browser.open(self.build(REPORT).as_uri() + "#notices")
        browser.wait_for("document.body?.innerText.includes('Boehm')")

    def test_a_vertex_too_wide_for_webgl_is_a_located_fault(self) -> None:
        result = harness.ssc("run", harness.TESTS / "programs/pitfalls/widest_vertex.ssc")
        self.assertRegex(result.stderr, r":\d+:\d+: error: .* 64 numbers .* at most 63")

    def test_another_optimizer_on_the_path_is_not_run(self) -> None:
        self.write("bin/wasm-opt", "#!/bin/sh\nexit 1\n").chmod(0o755)
        self.build("1", env={"PATH": f"{self.folder}/bin:{harness.environment()['PATH']}"})

    def test_watching_shows_each_save_and_serves_nobody_else(self) -> None:
        source = self.write("main.ssc", "var shade = vec4(1, 0, 0, 1);\n"
                                        'print("red is", shade.r);\nrender < clear(shade) >')
        browser = self.enterContext(Chromium(self.folder))
        with Watched(source, flags=["--target", "web"]) as watched:
            address = urllib.parse.urlsplit(watched.expect("the program is at").split()[-1])
            browser.open(address.geturl())
            # Chromium never answers for a picture that a new page interrupts.
            watched.expect("red is 1")
            browser.wait_until(lambda: browser.picture().getpixel((9, 9)) == (255, 0, 0), "red")
            watched.edit("vec4(1, 0", "vec4(oops, 1")
            self.assertRegex(browser.message(), "main.ssc:1:.*oops")
            watched.edit("oops", "0", by_rename=True)
            watched.expect("red is 0")
            browser.wait_until(lambda: browser.picture().getpixel((9, 9)) == GREEN, "green")

            listening = re.findall(rf"(\w+):{address.port:04X} 0+:0000 0A",
                                   Path("/proc/net/tcp").read_text())
            self.assertEqual(listening, ["0100007F"])
            stranger = http.client.HTTPConnection(address.netloc)
            self.addCleanup(stranger.close)
            stranger.request("POST", f"/wrong/readFile?{source}")
            self.assertEqual(stranger.getresponse().status, 404)

    def test_the_gallery_has_each_sample_beside_its_source(self) -> None:
        gallery = self.folder / "a gallery"
        self.succeed(harness.run(harness.ROOT / "samples" / "gallery", gallery, timeout=900))
        browser = self.enterContext(Chromium(self.folder, "--allow-file-access-from-files"))
        browser.resize(700, 300)
        browser.open(gallery / "index.html")
        browser.wait_for("document.readyState === 'complete' && document.images.length > 0")
        self.assertEqual(
            set(browser.evaluate("[...document.images].filter(image => image.naturalWidth)"
                                 ".map(image => image.closest('a').getAttribute('href'))")),
            {f"{name}.html" for name in [*harness.drawing_samples(), "palette"]})
        browser.open(gallery / "bunny.html")
        browser.wait_for("frames[0]?.document.querySelector('canvas')?.hidden === false")
        self.assertEqual(browser.evaluate("document.querySelector('pre').textContent"),
                         (harness.ROOT / "samples/bunny.ssc").read_text("utf-8"))


class Generated(harness.TestCase):
    """A browser takes less GLSL than Mesa does."""

    def test_random_programs(self) -> None:
        for family, count in [(VALUES, 40), (DRAW_SEQUENCES, 16), (LAYERS, 16), (MIXTURES, 4),
                              (PASSES, 12)]:
            with self.subTest(family.name):
                self.assertEqual(faults_in(family, cases_of(family, range(count)), WEB), {})
