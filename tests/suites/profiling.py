"""--profile puts a program's time on the right functions and lines, of the host and the GPU."""

import re

import harness

WAITING = """def wait(seconds: Float): Void = (
  var end = stopwatch() + seconds;
  while (stopwatch() < end) ();
);
"""

HOST = WAITING + """def descend(depth: Int): Int = (
  if (depth == 0) (wait(0.1); return 0);
  descend(depth - 1) + 1
);
def each(times: Int, act: Int -> Void): Void = for (i in 0..times) act(i);
each(2, fun (i) -> (
  wait(0.4);    # "%s" ??/ café
));
print(descend(20), descend(200));
"""

FRAMES = WAITING + """var corners = array(vec2(-1, -1), vec2(3, -1), vec2(-1, 3));
var (cells, rounds) = (filled(100, 1.0), 2000);
wait(0.2);
render <
  wait(0.02);
  compute < for (cell in cells) cell += 1 >;
  vertex <
    gl_Position = vec4(corners, 0, 1);
    fragment <
      var x = gl_FragCoord.x;
      for (i in 0..rounds) x = sin(x + i);
      gl_FragColor = vec4(x);
    >
  >;
  draw_arrays(3);
>
"""

Table = dict[str, tuple[float, float]]


def table(report: str, title: str, heading: str) -> Table:
    """Each row's two figures, by its place and text, the longest first."""
    rows = report.split(title)[1].split(f"  {heading}\n")[1].split("\n\n")[0]
    return {" ".join(name.split()): (float(own), float(more))
            for own, more, name in re.findall(r"([\d.]+) +\d+% +([\d.]+) +(.*)", rows)}


@harness.not_on("web", "a page has no second thread")
class Profiling(harness.TestCase):
    def profile(self, text: str, *options: str, **env: str) -> harness.Result:
        self.write("main.ssc", text)
        return harness.ssc("run", "--profile", "main.ssc", *options, cwd=self.folder, env=env)

    def test_time_goes_to_the_line_that_takes_it_and_to_its_callers(self) -> None:
        for split in "never", "always":
            result = self.profile(HOST, SSC_SPLIT=split)
            self.assertEqual(self.succeed(result), "20 200\n")
            functions = table(result.stderr, "The program", "function")
            lines = table(result.stderr, "The program", "line")
            self.assertEqual(next(iter(functions)), "main.ssc:1 wait")
            self.assertEqual(next(iter(lines)), "main.ssc:3 while (stopwatch() < end) ();")
            whole = functions["(the top level)"][1]
            self.assertLess(functions["main.ssc:5 descend"][1], whole, "it counts once")
            self.assertGreater(lines['main.ssc:11 wait(0.4); # "%s" ??/ café'][1], 400)

    def test_frames_are_apart_from_setup_and_the_gpu_from_the_host(self) -> None:
        result = self.profile(FRAMES, "--headless", "--frames", "9", "--size", "96x96",
                              "--compute", "gpu")
        self.succeed(result)
        later = table(result.stderr, "A later frame, on the host", "line")
        self.assertIn("main.ssc:9 wait(0.02);", later)
        self.assertNotIn("main.ssc:7 wait(0.2);", later)
        on_gpu = table(result.stderr, "A later frame, on the GPU", "draw or pass")
        self.assertEqual(on_gpu["main.ssc:19 draw_arrays(3);"][1], 1)

    def test_a_pass_without_frames_is_timed_on_the_gpu(self) -> None:
        result = self.profile("var cells = filled(100000, 1.0);\n"
                              "for (i in 0..3) compute < for (cell in cells) cell += 1 >;\n"
                              "print(cells[7])", "--headless", "--compute", "gpu")
        self.assertEqual(self.succeed(result), "4\n")
        on_gpu = table(result.stderr, "The program, on the GPU", "draw or pass")
        self.assertEqual([count for name, (_, count) in on_gpu.items() if ":2 " in name], [3])

    def test_a_fault_is_followed_by_the_report(self) -> None:
        result = self.profile(WAITING + 'wait(0.1);\nfail("the end")')
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"(?s)main.ssc:6:1: error: the end.*main.ssc:1 +wait")

    def test_where_it_does_not_go(self) -> None:
        self.write("main.ssc", "1")
        for words, message in (("run main.ssc --profile", "goes before the file"),
                               ("run --watch --profile main.ssc", "does not go with --watch"),
                               ("build --profile main.ssc -o a.html", "browser's profiler")):
            result = harness.ssc(*words.split(), cwd=self.folder, target="")
            self.assertEqual(result.returncode, 2)
            self.assertIn(message, result.stderr)
