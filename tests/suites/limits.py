"""The compiler's limits, from both sides, under caps on memory and processor time.

Most large programs go through `ssc emit`, which runs every step but the C compiler.
tests/huge/run builds and runs them.
"""

from collections.abc import Callable

import harness

MEMORY_CAP = 3 << 30
SECONDS_CAP = 60
LARGE = 100_000


def lines(count: int, line: Callable[[int], str]) -> str:
    return "".join(line(i) + "\n" for i in range(count))


def in_shader(declarations: str, value: str) -> str:
    return f"{declarations} vertex < gl_Position = vec4({value}) >"


class Limits(harness.TestCase):
    def emit(self, text: str) -> harness.Result:
        self.write("main.ssc", text)
        # AddressSanitizer reserves terabytes of addresses, so it has to keep the cap itself.
        is_sanitized = b"__asan_init" in harness.SSC.read_bytes()
        caps = [f"--cpu={SECONDS_CAP}"] + ([] if is_sanitized else [f"--as={MEMORY_CAP}"])
        options = f"hard_rss_limit_mb={MEMORY_CAP >> 20}:exitcode={harness.SANITIZER_STATUS}"
        return harness.run("prlimit", *caps, harness.SSC, "emit", "main.ssc", "-o", "out",
                           cwd=self.folder, env={"ASAN_OPTIONS": options})

    def accept(self, text: str) -> None:
        self.succeed(self.emit(text))

    def refuse(self, text: str, message: str) -> None:
        result = self.emit(text)
        self.assertEqual(result.returncode, 1, result.stderr[:2000])
        self.assertRegex(result.stderr[:2000], rf"^\w+\.ssc:\d+:\d+: error: .*{message}")
        self.assertEqual(result.stderr.count(": error: "), 1, result.stderr[:2000])

    def both_sides(self, program: Callable[[int], str], limit: int, message: str) -> None:
        self.accept(program(limit))
        self.refuse(program(limit + 1), message)

    def test_long_sum(self) -> None:
        self.accept("var x = random() < 2; x" + " && x" * LARGE)
        text = "var x = count(arguments()) + 1; x" + " + x" * (LARGE - 1)
        self.assertEqual(self.succeed(self.run_source(text)), f"{LARGE}\n")

    def test_long_sum_in_a_shader(self) -> None:
        self.accept(in_shader("var x = array(1.0);", "x" + " + x" * LARGE))

    def test_many_lines(self) -> None:
        self.accept("var x = 0;\n" + lines(LARGE, lambda i: f"x = x * 3 + {i};") + "x")

    def test_many_variables(self) -> None:
        self.accept("var v0 = random();\n" + lines(LARGE, lambda i: f"var v{i + 1} = v{i} + 1;"))
        self.accept("def f(x: Int) (\n" + lines(LARGE, lambda i: "var x = x + 1;") + "x); f(1)")

    def test_many_functions(self) -> None:
        self.accept("def f0(x: Int) x;\n"
                    + lines(LARGE, lambda i: f"def f{i + 1}(x: Int) f{i}(x) + 1;")
                    + f"var x = f{LARGE}(0); x")

    def test_many_types(self) -> None:
        self.accept(lines(LARGE // 5, lambda i: f"type T{i} = {{ x: Int }}; print(T{i}(1).x);"))

    def test_long_array(self) -> None:
        text = "last(array(" + lines(LARGE, lambda i: f'("row", vec2({i}, 0.5)),') + "))"
        self.assertEqual(self.succeed(self.run_source(text)), f'("row", vec2({LARGE - 1}, 0.5))\n')

    def test_many_errors(self) -> None:
        result = self.emit(lines(LARGE, lambda i: f"var v{i} = unknown{i}.x;"))
        self.assertEqual((result.returncode, result.stderr.count(": error: ")), (1, 50))

    def test_many_parameters_of_one_name(self) -> None:
        result = self.emit("fun " + "a:Int " * 500_000 + "-> 1")
        self.assertIn("`a` is declared twice", result.stderr)

    def test_deep_expressions(self) -> None:
        self.accept("var x = random(); " + "sin(" * 990 + "x" + ")" * 990)
        self.accept("var x = random(); " + lines(990, lambda i: f"if (x < {i}) {i} else") + "0")
        self.accept("!" * 99 + "< " * 99 + "1" + " >" * 99)

    def test_functions_above_those_that_they_call(self) -> None:
        def program(count: int) -> str:
            return lines(count, lambda i: f"def f{i}() f{i + 1}();") + f"def f{count}() 1;"
        self.both_sides(program, 2500, "nested more than 2500 deep")

    def test_match_arms(self) -> None:
        def program(count: int) -> str:
            arms = lines(count - 1, lambda i: f"{i} -> {i * i},")
            return f"match (frame_count()) {{ {arms} _ -> 0 }}"
        self.both_sides(program, 1000, "at most 1000 arms")

    def test_match_combinations(self) -> None:
        def program(width: int) -> str:
            def arm(i: int) -> str:
                tested = ["true", "false"][i % 2]
                parts = (tested if j in (i // 2, width - 1) else "_" for j in range(width))
                return f"({', '.join(parts)}) -> 0,"
            rest = "_, " * (width - 1)
            return (f"match (({'true, ' * width})) {{ {lines(2 * width - 2, arm)}"
                    f"({rest}true) -> 1, ({rest}false) -> 2 }}")
        self.accept(program(10))
        self.refuse(program(40), "too many combinations")

    def test_imports(self) -> None:
        def program(count: int) -> str:
            for i in range(count):
                self.write(f"m{i}.ssc", f'import "./m{i + 1}.ssc";' if i + 1 < count else "")
            return 'import "./m0.ssc";'
        self.both_sides(program, 200, "more than 200 files deep")

    def test_dots_in_a_name(self) -> None:
        def program(dots: int) -> str:
            return f"def {'a.' * dots}f() 1; {'a.' * dots}f()"
        self.both_sides(program, 4, "at most 4 dots")

    def test_type_parameters(self) -> None:
        def program(count: int) -> str:
            return f"def f{{{', '.join(f'T{i}' for i in range(count))}}}() 1;"
        self.both_sides(program, 16, "more than 16 type parameters")

    def test_type_depth(self) -> None:
        def arrays(depth: int) -> str:
            return "var a = 1;" + "var a = array(a);" * (depth - 1) + "a"

        def records(depth: int) -> str:
            return ("type T0 = Int;"
                    + lines(depth, lambda i: f"type T{i + 1} = {{ inner: T{i} }};"))
        self.both_sides(arrays, 100, "nested more than 100 deep")
        self.both_sides(records, 100, "nested more than 100 deep")
        self.refuse(lines(LARGE, lambda i: f"type T{i} = T{i + 1};") + f"type T{LARGE} = Int;",
                    "nested more than 100 deep")

    def test_type_size(self) -> None:
        def program(doublings: int) -> str:
            return "var t = 1;" + "var t = (t, t);" * doublings + "t == t"
        self.both_sides(program, 16, "more than 65536 parts")

    def test_endless_generics(self) -> None:
        self.refuse("def f{T}(x: T): Void = f(array(x)); f(1)", "nested more than 100 deep")
        self.refuse("def f{T}(x: T): Void = f((x, x)); f(1)", "more than 65536 parts")
        self.refuse("type N{T} = { a: N{T Array} Array, b: N{T?} Array }; def f(n: N{Int}) 1;",
                    "more than 50000 ways")
        self.refuse("def f(x: Int = f()): Int = x; f()", "nested more than 2500 deep")

    def test_generic_instances(self) -> None:
        def program(count: int) -> str:
            return "type Box{T} = { x: T };" + lines(
                count, lambda i: f"type T{i} = {{ x: Int }}; type B{i} = Box{{T{i}}};")
        self.both_sides(program, 50_000, "more than 50000 ways")

    def test_defaults_that_multiply(self) -> None:
        def program(count: int) -> str:
            return ("def f0() 1;"
                    + lines(count, lambda i: f"def f{i + 1}(x: Int = f{i}() + f{i}()) x;")
                    + f"f{count}()")
        self.accept(program(10))
        self.refuse(program(60), "defaults")

    def test_calls_in_a_shader(self) -> None:
        def program(depth: int) -> str:
            calls = lines(depth - 1, lambda i: f"def f{i + 1}(x: Float) f{i}(x) + 1;")
            return in_shader("def f0(x: Float) x;" + calls, f"f{depth - 1}(gl_VertexID)")
        self.both_sides(program, 200, "this shader is too large")

    def test_functions_in_a_shader(self) -> None:
        def program(count: int) -> str:
            calls = lines(count, lambda i: f"gl_Position.x += f{i}(gl_VertexID);")
            return lines(count, lambda i: f"def f{i}(x: Float) sin(x) + {i};") + f"vertex <{calls}>"
        self.both_sides(program, 20_000, "this shader is too large")

    def test_attributes(self) -> None:
        def program(count: int) -> str:
            return in_shader(lines(count, lambda i: f"var a{i} = array(vec4({i}));"),
                             " + ".join(f"a{i}" for i in range(count)))
        self.both_sides(program, 16, "17 vectors for each vertex")

    def test_textures(self) -> None:
        def program(count: int) -> str:
            return in_shader(lines(count, lambda i: f"var a{i} = filled(99, {i});"),
                             " + ".join(f"a{i}[gl_VertexID]" for i in range(count)))
        self.both_sides(program, 16, "17 textures and whole arrays")

        def pictures(count: int) -> str:
            total = " + ".join(f"texture(t{i}, vec2(0)).x" for i in range(count))
            return (lines(count, lambda i: f"var t{i} = texture(array({i + 1}), 1, 1);")
                    + "set_target(render_target(1, 1, PixelFormat.R32f));"
                    + "vertex < gl_Position = vec4(0, 0, 0, 1);"
                    + f"fragment < gl_FragColor = vec4({total}) > >;"
                    + "draw_points(1); print(read_pixel(0, 0).x)")
        self.assertEqual(self.succeed(self.run_source(pictures(16), "--headless")), "136\n")
        self.refuse(pictures(17), "17 textures and whole arrays")

    def test_uniforms(self) -> None:
        def program(count: int) -> str:
            return in_shader(lines(count, lambda i: f"var m{i} = mat4(random());"),
                             " + ".join(f"m{i} * vec4(gl_VertexID)" for i in range(count)))
        self.both_sides(program, 64, "1040 numbers from the host")

    def test_varyings(self) -> None:
        def program(count: int) -> str:
            values = lines(count, lambda i: f"var v{i} = vec4(gl_VertexID + {i});")
            total = " + ".join(f"sin(v{i} * gl_FragCoord)" for i in range(count))
            return f"vertex < {values} fragment < gl_FragColor = {total} > >"
        self.both_sides(program, 15, "16 vectors between its two stages")
