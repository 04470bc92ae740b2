"""`ssc explain`: what it says of each line, and that the runtime does as it says."""

import harness

PRELUDE = """var corner = array(vec2(0), vec2(0.1, 0), vec2(0, 0.1));
def shade(x: Float) vertex < gl_Position.xy = corner + x; fragment < gl_FragColor.r = x > >;
def plain(x: Float) vertex < gl_Position.xy = corner - x; fragment < gl_FragColor.g = 1 > >;
def repeat(times: Int, action: Int -> Void) for (i in 0..times) action(i);
"""


class Explain(harness.TestCase):
    def notes(self, text: str, *flags: str) -> dict[int, str]:
        """Each line's stages and notes, by its number."""
        self.write("main.ssc", text)
        lines: dict[int, str] = {}
        number = 0
        for line in self.succeed(harness.ssc("explain", *flags, "main.ssc",
                                             cwd=self.folder)).splitlines()[1:]:
            if line[:5].strip():
                number = int(line[:5])
                lines[number] = line[5:].split("|")[0].strip()
            else:
                lines[number] += "\n" + line.strip()
        return lines

    def check_draws(self, body: str, note: str, sent: int) -> None:
        text = f"{PRELUDE}render <\n{body} >"
        self.assertIn(note, self.notes(text)[6])
        result = self.run_source(text, "--headless", "--frames", "3", "--size", "8x8", "--stats")
        self.assertEqual(self.stats(result)["gl_draws"], sent)

    def test_placement_and_crossings(self) -> None:
        notes = self.notes((harness.TESTS / "golden" / "placement.ssc").read_text())
        self.assertEqual([notes[line].split("\n")[0] for line in (4, 6, 14, 17, 23)],
                         ["fragment", "setup", "render", "vertex", "render+fragment"])
        self.assertIn("`projection * view` runs on the host, when its variables change", notes[17])
        self.assertIn("runs in the vertex stage: it is the same for every pixel", notes[22])
        self.assertNotIn(" runs ", notes[19])
        for crossing in ("host to vertex: `model`, 64 bytes, sent for each draw if it varies",
                         "host to fragment: `%2[ 1 - s.pos.y ]`, 4 bytes",
                         "host to vertex: `corner`, 12 bytes for each vertex",
                         "vertex to fragment: `corner`, 12 bytes, interpolated"):
            self.assertIn(crossing, notes[15])

    def test_nothing_moves_or_merges_at_O0(self) -> None:
        notes = "\n".join(self.notes((harness.TESTS / "golden" / "placement.ssc").read_text(),
                                     "-O0").values())
        self.assertNotIn(" runs in the vertex stage", notes)
        self.assertIn("not merged: -O0", notes)

    def test_merges_through_a_closure(self) -> None:
        self.check_draws("repeat(9, fun i:Int -> (shade(i / 9); draw_arrays(3)))",
                         "merges in the loop at line 4", 1)

    def test_a_run_sees_through_closures(self) -> None:
        text = f"""{PRELUDE}def painter(scale: Float): Int -> Void = fun (i) ->
            (shade(i * scale); draw_arrays(3));
            var paint = painter(0.1);
            render < var first = frame_count(); repeat(9, fun (i) -> paint(first + i)) >"""
        self.assertIn("only stores what varies", self.notes(text)[6])

    def test_alternating_shaders(self) -> None:
        self.check_draws("for (i in 0..40) (shade(i); draw_arrays(3); plain(i); draw_arrays(3))",
                         "the shaders bound at line 2 and line 3 become one program", 1)

    def test_a_whole_array_that_differs(self) -> None:
        self.check_draws("for (x in array(array(0.1), array(0.2))) "
                         "(vertex < gl_Position.x = x[gl_VertexID] + corner.x >; draw_arrays(3))",
                         "for as long as these stay the same: `x`", 2)

    def test_array_written_between_draws(self) -> None:
        self.check_draws("for (i in 0..4) (corner[0].x = i; shade(0); draw_arrays(3))",
                         "not across this: a write to `corner`, at line 6", 4)

    def test_state_changed_between_draws(self) -> None:
        self.check_draws("for (i in 0..4) (set_depth_test(i < 2); shade(i); draw_arrays(3))",
                         "not across this: a change made by `set_depth_test`", 2)

    def test_a_shader_that_is_bound_once(self) -> None:
        self.check_draws("shade(1); for (i in 0..40) draw_arrays(2 + i % 2, Primitive.LineStrip)",
                         "for as long as these stay the same: the vertices drawn", 40)

    def test_the_librarys_own_choice_of_shader_is_no_obstacle(self) -> None:
        text = """import "lighting"; import "shapes"; var box = cube_mesh();
            render < for (i in 0..9) draw(box, Material(), translation(i, 0, 0)) >"""
        self.assertIn("merges in the loop at line 2, for as long as", self.notes(text)[2])
        result = self.run_source(text, "--headless", "--frames", "2", "--size", "8x8", "--stats")
        self.assertEqual(self.stats(result)["gl_draws"], 1)

    def test_a_run_is_reported_only_where_there_is_one(self) -> None:
        for before, is_run in ("", True), ("corner[0].x = i;", False):
            text = f"{PRELUDE}render <\nfor (i in 0..4) ({before} shade(i); draw_arrays(3)) >"
            self.assertEqual("only stores what varies" in self.notes(text)[6], is_run)
            self.assertEqual("join_run" in self.succeed(
                harness.ssc("emit", "--ir", "main.ssc", cwd=self.folder)), is_run)

    def test_passes_and_where_the_host_waits(self) -> None:
        notes = self.notes("""var (heat, other, sum) = (filled(9, 0.0), filled(9, 0.0), 0.0);
            compute < for (i in 1..8) (heat[i] = heat[i - 1] + other[i]; sum += heat[i]) >;
            var same = heat;
            print(same[0]);
            print(other[0], count(heat));
            push(heat, 1);""")
        self.assertIn("own element of `heat`, and reads the others as they were", notes[2])
        self.assertIn("a sum in `sum`, which the host waits for", notes[2])
        self.assertEqual([line for line in notes if "may wait here" in notes[line]], [4])

    def test_faulty_program(self) -> None:
        self.write("main.ssc", "1 + true")
        result = harness.ssc("explain", "main.ssc", cwd=self.folder)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertTrue(result.stderr.startswith("main.ssc:1:"), result.stderr)
