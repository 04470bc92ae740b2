"""The GLSL that ranges and short arrays lead to, and that it works out what it should."""

import harness

# `show()` draws one pixel of floats, and prints its first.
PREAMBLE = """
var secret = array(1, 2.5);
var (one, unknown) = (int(secret[0]), secret[1]);
var canvas = render_target(1, 1, PixelFormat.Rgba32f);
set_depth_test(false);
def show() (set_target(canvas); draw_points(1); print(round(read_pixel(0, 0).x * 100) / 100));
"""
SUM = "(var sum = 0.0; for (x in items) sum += x; sum)"


def bind(value: str) -> str:
    return ("vertex < gl_Position = vec4(0, 0, 0, 1); "
            f"fragment < var at = gl_FragCoord.xy; gl_FragColor = vec4({value}) > >;")


@harness.on_es_too
class ShaderCode(harness.TestCase):
    def glsl(self, text: str, *flags: str) -> str:
        self.write("main.ssc", PREAMBLE + text)
        self.succeed(harness.ssc("emit", *flags, "main.ssc", "-o", "out", cwd=self.folder))
        return (self.folder / "out" / "shader1.frag").read_text()

    def check(self, text: str, printed: str, has: str, lacks: str | None = None) -> None:
        """`has` and `lacks` are patterns, for the first shader."""
        for flags in [], ["-O0"]:
            self.assertRegex(self.glsl(text, *flags), has)
            if lacks:
                self.assertNotRegex(self.glsl(text, *flags), lacks)
        output = self.succeed(self.run_source(PREAMBLE + text, "--headless", "--frames", "2"))
        self.assertEqual(output.split(), printed.split())

    def test_guards_that_go(self) -> None:
        for value, guard in [
            ("pow(abs(unknown), 2.5)", "fn_pow"),
            ("pow(1 - clamp(vec3(unknown), 0, 1), 5).x", "fn_pow"),
            ("pow(max(unknown, 0), unknown)", r"fn_pow\("),
            ("mod(unknown, 4) + unknown % 0.5 + unknown // 2", "fn_"),
            ("int(at.x) % 3 + int(at.y) // 5", "fn_"),
            ("vec3(unknown)[one % 3] + vec4(unknown)[one & 3]", "clamp"),
            ("(var sum = 0.0; for (i in 0..9) sum += at.x * i; pow(sum, 0.5))", "fn_pow"),
            ("(def cubed(x: Float) pow(x, 3); cubed(at.x) + cubed(length(at)))", "fn_pow"),
        ]:
            with self.subTest(value):
                self.assertNotRegex(self.glsl(bind(value)), guard)

    def test_guards_that_stay(self) -> None:
        cases = {
            "pow(at.x - 2.5, 3)": "-8",
            "pow(at.x - 0.5, at.y - 0.5)": "1",
            "pow(abs(at.x - 0.5), at.y - 0.5)": "1",
            "(def cubed(x: Float) pow(x, 3); cubed(at.x * 2) + cubed(at.x - 2.5))": "-7",
            "(var x = 1.0; for (i in 0..3) x -= at.x * 2; pow(x, 3))": "-8",
            "(int(at.x) - 1) % 3": "2",
            "(int(at.x) + 2147483647 + int(at.y + 1)) // 1073741824": "-2",
            "7 // int(at.x)": "0",
            "mod(at.x * 82, 41)": "0",
            "vec3(1, 2, 3)[int(at.x) + (one & 3) + 2]": "3",
            "int(at.x * 1e12) - 2147483646": "1",
        }
        text = "".join(bind(value) + "show();" for value in cases)
        self.check(text, " ".join(cases.values()), "fn_pow")

    def test_only_a_power_of_two_divides_exactly(self) -> None:
        """llvmpipe's quotients are all exact, so no value would show this."""
        for divisor in "41", "-4", "(if (one == 1) 2 else 4)":
            self.assertIn("fn_floor_divide", self.glsl(bind(f"mod(unknown, {divisor})")))

    def test_an_interpolated_value_may_overshoot(self) -> None:
        text = "vertex < var x = abs(unknown); fragment < gl_FragColor = vec4(pow(x, 3)) > >"
        self.assertIn("fn_pow(", self.glsl(text))

    def test_zero_to_a_power_is_zero(self) -> None:
        self.check(bind("pow(abs(at.x - 0.5), 0.01) * 1e30") + "show()", "0", r"pow\(", "fn_pow")

    def test_constant_arrays(self) -> None:
        self.check(f"""
            enum Fill {{ Flat(level: Float), Empty }};
            var numbers = array(1, -2 * 3, 20.5);
            var kinds = array(Fill.Empty, Fill.Flat(100));
            def total(items: Float Array) {SUM};
            {bind("total(numbers) + numbers[one + 9] + numbers[-one] + "
                  "match (kinds[one]) { Flat(level) -> level, Empty -> 0 }")} show();
            """, "137", r"const float\[3\]", "ssc_texel")

    def test_short_arrays_are_values(self) -> None:
        for made, total in ("generate(3, fun (i) -> i + 0.5)", "4.5"), ("filled(2, unknown)", "5"):
            self.check(f"var items = {made}; {bind(SUM)} show();", total, "uniform float u_items_1",
                       "ssc_texel")

    def test_a_parameter_that_is_always_one_array(self) -> None:
        text = f"var few = array(1.0, 2.0); def add(items: Float Array) ({bind(SUM)} show());"
        self.check(text + "add(few); add(few)", "3 3", "const float", "ssc_texel")
        for other in ("add(array(4.0))", "var more = array(4.0); add(more)",
                      "array(add)[0](array(4.0))"):
            self.check(f"{text} add(few); {other}", "3 4", "ssc_texel")

    def test_values_follow_writes(self) -> None:
        self.check(f"""
            var items = array(1.0, 2.0);
            def raise(numbers: Float Array) numbers[1] += 10;
            render < raise(items); {bind(SUM)} show() >""", "13 23", "u_items_1", "ssc_texel")

    def test_a_write_after_the_bind_is_seen(self) -> None:
        for scene, printed in [
            ("BIND items[0] = 5; show();", "7"),
            ("BIND show(); swap(items[0], items[1]); items[0] = 5; show();", "3 6"),
            ("var write = array(fun () -> (items[0] = 5)); BIND write[0](); show();", "7"),
            ("BIND for (i in 0..2) (show(); items[0] += 1);", "3 4"),
            ("def again() (if (one == 1) return; BIND); BIND items[0] = 5; again(); show();", "7"),
            ("BIND render < show(); items[0] += 1 >", "3 4"),
        ]:
            with self.subTest(scene):
                self.check("var items = array(1.0, 2.0);" + scene.replace("BIND", bind(SUM)),
                           printed, "ssc_texel")

    def test_an_array_that_gets_away_is_not_fixed(self) -> None:
        for change in ["push(items, 4);", "var other = items; push(other, 4);",
                       "var held = (items, 1); held.0[0] = 5;",
                       "def same(a: Float Array) a; same(items)[0] = 5;",
                       "var held = array(fun (a: Float Array) -> push(a, 4)); held[0](items);",
                       "items = array(7.0);"]:
            with self.subTest(change):
                self.check(f"var items = array(1.0, 2.0); {change} {bind(SUM)} show();", "7",
                           "u_items_count")

    def test_a_loop_over_an_array_needs_no_clamp(self) -> None:
        self.check(f"var items = array{{Float}}(); {bind(SUM)} show(); push(items, 4); show();",
                   "0 4", "ssc_texel", "clamp")

    def test_values_give_way_at_the_limit(self) -> None:
        arrays = "".join(f"var a{i} = filled(32, vec4(1));" for i in range(9))
        loops = "".join(f"for (x in a{i}) sum += x;" for i in range(9))
        text = arrays + bind(f"(var sum = vec4(0); {loops} sum)") + "show();"
        self.check(text, "288", "ssc_texel")
