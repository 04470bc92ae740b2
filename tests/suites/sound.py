"""Sound: what reaches the device, which SDL's disk driver records, and what happens without one."""

import array
import io
import math
import wave

import harness

RATE = 48000


# tone_wav(44100, 4410, 44), as oggenc and flac encode it.
ENCODED_TONES = sorted((harness.TESTS / "sounds").glob("tone.*"))


def wav(samples: list[int], rate: int) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(array.array("h", samples).tobytes())
    return buffer.getvalue()


def level_wav(seconds: float, level: int, rate: int = 22050) -> bytes:
    return wav([level] * int(seconds * rate), rate)


def tone_wav(rate: int, frames: int, cycles: int) -> bytes:
    return wav([round(16000 * math.cos(math.tau * cycles * i / frames)) for i in range(frames)],
               rate)


class Sound(harness.TestCase):
    @harness.not_on("web", "it needs SDL's drivers")
    def test_what_the_device_gets(self) -> None:
        self.write("LEVEL.WAV", level_wav(0.1, 8000))
        self.write("piece.wav", level_wav(1.1, -12000))
        source = self.write("main.ssc", """import "sound";
            for (s in array(load_sound("LEVEL.WAV"), synthesize(0.1, fun t:Float -> 0.5))) (
              play(s, volume: 0.5, pan: -1);
              while (is_playing(s)) stopwatch();
            );
            set_music_volume(0.5);
            play(load_music("piece.wav"), loop: false);
            pause_music();
            seek_music(1);
            resume_music();
            print(music_position() >= 1);
            while (music_playing()) stopwatch();
            print(music_position())""")
        recording = self.folder / "device.raw"
        self.assertEqual(self.succeed(harness.ssc("run", source, env={
            "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(recording)})), "true\n1.1\n")
        samples = array.array("h", recording.read_bytes())
        for left, right in [(4000, 0), (8192, 0), (-6000, -6000)]:
            heard = sum(abs(a - left) < 80 and abs(b - right) < 80
                        for a, b in zip(samples[0::2], samples[1::2]))
            self.assertAlmostEqual(heard / RATE, 0.1, delta=0.05)

    def heard(self, code: str, *arguments: harness.Word) -> list[int]:
        """The left speaker's samples, from the first sound on, while 3 s of silence play."""
        source = self.write("main.ssc", f"""import "sound";
            var silence = sound(filled(3 * {RATE}, 0.0));
            {code};
            play(silence);
            while (is_playing(silence)) stopwatch();""")
        recording = self.folder / "device.raw"
        self.succeed(harness.ssc("run", source, *arguments, env={
            "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(recording),
            # On Windows, SDL would take this for the file's name.
            "SDL_DISKAUDIODELAY": None if harness.TARGET == "windows" else "1"}))
        left = list(array.array("h", recording.read_bytes())[::2])
        return left[next(i for i, sample in enumerate(left) if sample):]

    def assert_steady_tone(self, samples: list[int], hertz: float) -> None:
        """Each sample of a pure tone follows from the two before it."""
        samples = samples[200:int(2.8 * RATE)]
        factor = 2 * math.cos(math.tau * hertz / RATE)
        self.assertLess(max(abs(a - factor * b + c)
                            for a, b, c in zip(samples, samples[1:], samples[2:])), 80)
        rises = sum(a < 0 <= b for a, b in zip(samples, samples[1:]))
        self.assertAlmostEqual(rises, hertz * len(samples) / RATE, delta=1.1)

    @harness.not_on("web", "it needs SDL's drivers")
    def test_a_loop_has_no_seam_at_any_rate(self) -> None:
        self.assert_steady_tone(self.heard("""play(sound(generate(4410, fun (i) ->
            cos(tau * 440 * i / 44100) / 2), 44100), loop: true)"""), 440)
        files = [(path, 440.0) for path in ENCODED_TONES]
        for rate, frames, cycles in [(48000, 4801, 44), (22050, 5003, 100), (96000, 9001, 41),
                                     (8000, 18, 1), (11025, 24001, 958)]:
            files.append((self.write(f"{rate}.wav", tone_wav(rate, frames, cycles)),
                          cycles * rate / frames))
        for path, hertz in files:
            with self.subTest(path.name):
                self.assert_steady_tone(
                    self.heard("play(load_sound(arguments()[0]), loop: true)", path), hertz)

    @harness.not_on("web", "it needs SDL's drivers")
    def test_music_at_another_rate_does_not_click(self) -> None:
        path = self.write("tone.wav", tone_wav(44100, 22000, 220))
        self.assert_steady_tone(self.heard("play(load_music(arguments()[0]))", path), 441)

    @harness.not_on("web", "it needs SDL's drivers")
    def test_a_sound_played_once_does_not_end_with_its_start(self) -> None:
        samples = self.heard("play(sound(generate(800, fun (i) -> max(0, 0.5 - i / 800)), 8000))")
        self.assertGreater(max(samples), 15000)
        self.assertLess(max(map(abs, samples[3000:])), 10)

    def test_silence_follows_the_frame_clock(self) -> None:
        self.write("piece.wav", level_wav(0.5, 100))
        output = self.succeed(self.run_source("""import "sound";
            var (piece, beep) = (load_music("piece.wav"), load_sound("piece.wav"));
            play(piece);
            for (i in 0..100) play(beep);
            render <
              if (frame_count() % 12 == 0)
                print(format("{:.1}", music_position()), music_playing(), is_playing(beep));
              if (frame_count() == 36) pause_music();
              if (frame_count() == 48) (seek_music(0.2); resume_music(); play(beep, loop: true));
              if (frame_count() == 60) (stop_music(); stop(beep));
            >""", "--headless", "--size", "8x8", "--frames", "73"))
        self.assertEqual(output.splitlines(), [
            "0.0 true true", "0.2 true true", "0.4 true true", "0.1 true false", "0.1 false false",
            "0.4 true true", "0.0 false false"])

    @harness.not_on("web", "a page plays only what it holds")
    def test_a_file_that_is_cut_short_is_refused(self) -> None:
        ogg_page = b"OggS".ljust(26, b"\0") + bytes([2, 255, 9]) + bytes(264)
        for loader in ("load_sound", "load_music"):
            for cut in (level_wav(1, 100)[:30000], ogg_page + ogg_page[:-1]):
                result = self.run_source(f'import "sound"; {loader}(arguments()[0])',
                                         self.write("cut", cut), "--headless")
                self.assertIn("it is cut short", result.stderr)

    @harness.not_on("web", "it needs SDL's drivers")
    def test_no_device(self) -> None:
        source = self.write("main.ssc", """import "sound";
            var beep = sound(filled(2000, 0.5), rate: 8000);
            play(beep);
            while (is_playing(beep)) stopwatch();
            print(format("{:.2}", duration(beep)), duration(sound(array{Float}())))""")
        result = harness.ssc("run", source, env={"SDL_AUDIODRIVER": "none-such"})
        self.assertEqual((result.stdout, result.stderr), ("0.25 0\n", ""))

    def test_limits_of_samples(self) -> None:
        def duration(count: int, rate: int) -> harness.Result:
            return self.run_source("""import "sound";
                def given(i: Int) expect(parse_int(arguments()[i]), "a number");
                print(round(duration(sound(filled(given(0), 0.5), given(1)))))""",
                                   str(count), str(rate), "--headless")
        for rate in (1000, 384_000):
            self.assertEqual(self.succeed(duration(rate, rate)), "1\n")
        for rate in (999, 384_001):
            self.assertIn("rate must be from", duration(1, rate).stderr)
        self.assertEqual(self.succeed(duration(600 * RATE, RATE)), "600\n")
        self.assertIn("at most 600 seconds", duration(600_001, 1000).stderr)
