"""Which of a vertex stage's numbers are interpolated, and that the others arrive exactly."""

import re

import harness

# `u` differs between draws, and `p` between vertices. Each case leaves a Vec3 in `k`.
PROGRAM = """import "shapes";
type Pair = {{ a: Vec2, b: Float }};
def wrap(x: Float, y: Float): Pair = Pair(vec2(x, y), y + 1);
def early(x: Float, y: Float): Float = (if (x > 0) return y; 2);
var meshes = array(cube_mesh(), cone_mesh(0.5, 1, 5));
render < for (i in 0..64) (
  var (u, m) = (float(1 + i % 3), meshes[i // 8 % 2]);
  vertex <
    var p = m.positions;
    gl_Position = projection * view * vec4(3 * (p + vec3(i % 8 - 4, i // 8 - 4, -u)), 1);
    {}
    fragment < gl_FragColor = vec4(floor(k) / 8 + fract(k) / 2, 1) >
  >;
  draw(m);
) >"""

# With how many of the three numbers are interpolated.
CASES = [
    ("var k = vec3(u, 1, u * 2);", 0),
    ("var k = vec3(p.x, 1, u);", 1),
    ("var k = p; k.y = u;", 2),
    ("var k = vec3(u); k.zx = p.xy;", 2),
    ("var k = vec3(p.x, 0, 0) * 2 + u;", 1),
    ("var w = wrap(p.x, u); var k = vec3(w.a, w.b);", 1),
    ("var k = vec3(u); for (n in 0..3) k.x += 1;", 0),
    ("var k = p; if (u > 1) k.y = 2;", 3),
    ("var k = vec3(u); if (p.x > 0) k.y = 2;", 1),
    ("var k = vec3(u); k[gl_VertexID % 3] = 2;", 3),
    ("var k = vec3(early(p.x, u), early(u, u), u);", 1),
    ("var k = vec3(u); for (n in 0..3) (k.z = k.y; k.y = k.x; k.x = p.x);", 3),
    ("var k = vec3(u); for (n in 0..3) (k.x += 1; if (p.x > 0) break);", 1),
    ("var k = vec3(u); for (n in 0..gl_VertexID % 3) k.y += 1;", 1),
    ("var k = vec3(u); def bump() = k.x += p.x; bump();", 3),
    ("var k = vec3(u); def bump() = k.x += p.x; bump(); k = vec3(u); bump();", 3),
    ("var (k, q) = (vec3(u), u); def bump() = q += p.x; for (n in 0..2) (k.x = q; bump());", 1),
    ("var k = vec3(u); def put(x: inout Float, y: Float) = x = y; put(k.y, p.x);", 1),
    ("var k = normalize(vec3(p.x, 1, u));", 3),
]


class Varyings(harness.TestCase):
    def test_only_what_differs_between_vertices_is_interpolated(self) -> None:
        for code, smooth in CASES:
            source = self.write("main.ssc", PROGRAM.format(code))
            for flags in [], ["-O0"]:
                notes = self.succeed(harness.ssc("explain", *flags, source))
                sizes = re.findall(r"`k`, (\d+) bytes, interpolated", notes)
                self.assertEqual(sum(map(int, sizes)), 4 * smooth, code)

    def test_flat_parts_never_take_a_shader_past_its_slots(self) -> None:
        values = "".join(f"var v{i} = vec4(vec3(gl_VertexID + {i}), time());" for i in range(15))
        total = " + ".join(f"sin(v{i} * gl_FragCoord)" for i in range(15))
        source = f"render < vertex < {values} fragment < gl_FragColor = {total} > > >"
        self.succeed(harness.ssc("check", self.write("main.ssc", source)))

    def test_merging_does_not_blur_the_others(self) -> None:
        for code, _ in CASES[1], CASES[5]:
            for picture, flags in ("merged.png", []), ("literal.png", ["-O0"]):
                source = self.write("main.ssc", PROGRAM.format(code))
                self.succeed(harness.ssc("run", *flags, source, "--headless", "--frames", 1,
                                         "--size", "200x200", "--screenshot", self.folder / picture,
                                         env={"SSC_JOIN": "always"}))
            self.assert_same_picture(self.folder / "merged.png", self.folder / "literal.png", 0, 0)
