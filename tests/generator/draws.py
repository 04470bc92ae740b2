"""Random sequences of binds, draws, state changes and writes, which must draw the same picture at
-O0 and by default.

They run for three frames, since the batcher learns what varies. Most draws add to a float target,
so that a later one hides no fault of an earlier one.
"""

from collections.abc import Callable, Set

from generator.case import Case, Family
from generator.dice import Dice, block
from generator.scope import needed, reader_of
from generator.shaders import HOST_FORMS, HOST_LEAVES, PARAMETERS, SIZE, Grammar, shader_pair

PREAMBLE = f"""\
type Look = {{ color: Vec4, weight: Float, steps: Int }};
type Kit = {{ colors: Vec4 Array, image: Texture, weight: Float }};
var canvas = render_target({SIZE}, {SIZE}, PixelFormat.Rgba32f);
var side = render_target({SIZE}, {SIZE}, PixelFormat.Rgba32f);
def place(corner: Vec2, at: Int): Vec4 =
  vec4((corner * 4 + vec2(at % 5, at // 5 % 5)) / 4 - 1, (at % 3 - 1) / 4, 1);
def sum_of(colors: Vec4 Array): Vec4 = (var sum = vec4(0); for (c in colors) sum += c / 8; sum);
def ramp(n: Int, start: Float): Vec4 Array =
  generate(n, fun (i: Int) -> sin(vec4(1, 2, 3, 4) * (start + i)));
def nudge(v: inout Vec4, by: Vec4) (v = sin(v + by););
def each(n: Int, action: Int -> Void) (for (i in 0..n) action(i););
def scaled(by: Float): glsl<Vec4 -> Vec4> = glsl< fun v:Vec4 -> v.yzwx * by >;
def shifted(by: Vec4): glsl<Vec4 -> Vec4> = glsl< fun v:Vec4 -> v + by >;
def begin() (
  push_state();
  projection = mat4();
  view = mat4();
  set_target(side);
  clear(vec4(0.25));
  set_target(canvas);
  clear(vec4(0));
  set_blend(Blend.Add);
  set_depth_test(false);
);
def report(seed: Int) (
  def spelled(p: Vec4): String = format("{{}} {{}} {{}} {{}}", p.x, p.y, p.z, p.w);
  var pixels = map(read_pixels(canvas), spelled);
  print(seed, "frame" + str(frame_count()), join(pixels, " "));
  pop_state();
);
"""

GLOBALS = [
    ("gain@", "0.75"), ("shift@", "vec4(0.5, -1, 0.25, 1)"), ("turn@", "rotation_y(0.5)"),
    ("level@", "2"), ("lit@", "true"), ("style@", "Look(vec4(0.25, 1, 0, 0.5), 1.5, 1)"),
    ("weights@", "array(0.5, -1.0, 1.5)"), ("palette@", "ramp(3, 1)"), ("spare@", "ramp(4, 5)"),
    ("current@", "spare@"), ("shades@", "ramp(4, 9)"), ("texels@", "ramp(4, 13)"),
    ("corners@", "array(vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1))"),
    ("quad@", "array(0, 1, 2, 2, 1, 3)"), ("pattern@", "texture(texels@, 2, 2)"),
    ("stripes@", "texture(ramp(4, 17), 2, 2)"), ("chosen@", "pattern@"),
    ("effect@", "scaled(0.5)"), ("kit@", "Kit(ramp(4, 21), stripes@, 0.5)"),
    ("extra@", "Some(kit@)"), ("few@", "array{Vec4}()"),
]
HELPERS = [
    ("boost@", "def boost@(x: Float): Float = x * gain@ + weights@[0];"),
    ("amplify@", "def amplify@(x: Float): Float = x * gain@ + shift@.y;"),
]

# A pair in which every argument shows, so that a stale one does too.
PLAIN_BINDER = """def plain@(at: Int, tint: Vec4, more: Vec4, image: Texture) (
  vertex <
    gl_Position = place(corners@, at);
    fragment < gl_FragColor = sin(tint + 2 * more + texture(image, corners@)) * 0.5 + 0.5 >
  >;
);"""

# Host variables that a bind could work out again from globals, if nothing came between.
DERIVED = ["shift@ * gain@", "turn@ * shift@", "view[3] + style@.color", "vec4(amplify@(0.5))",
           "view[3] * 4", "view * vec4(4)", "shift@ * {Float}", "{Vec4}"]
MOVE_VIEW = "view[3].y = 0.25 - view[3].y"  # the camera stays steady wherever it is written
GLOBAL_WRITES = ["gain@ *= -1", "shift@ = sin(shift@.yzwx + tint)", MOVE_VIEW, MOVE_VIEW]

# Every value that is stored stays small, so that rounding does too.
WRITES = [
    "gain@ = sin({Float})", "gain@ *= -1", "shift@ = sin({Vec4})", "shift@.y = sin({Float})",
    "nudge(shift@, {Vec4})", "turn@ = rotation_x({Float})", "turn@[3] = sin({Vec4})",
    "level@ = {Int} % 5", "level@ += 1", "lit@ = !lit@", "style@.weight = sin({Float})",
    "style@ = Look(sin({Vec4}), 0.5, {Int} % 4)", "nudge(style@.color, {Vec4})",
    "view = translation(vec3({Int} % 2 / 4, 0, 0))", "view[3].y = {Int} % 2 / 4",
    "projection = scaling(vec3(1 - 2 * ({Int} % 2), 1, 1))",
    "weights@[{Int} % 3] = sin({Float})", "palette@[{Int} % 3] = sin({Vec4})",
    "current@[{Int} % 3].x = sin({Float})", "nudge(palette@[1], {Vec4})", "reverse(spare@)",
    "for (c in {Colors}) c = c.yzwx", "if (count(palette@) < 9) push(palette@, sin({Vec4}))",
    "if (count(palette@) > 3) (remove(palette@, 0);)", "swap(palette@[0], spare@[3])",
    "for (j in 1..3) current@[j] = sin({Vec4} * j)", "for (j in 0..{Int} % 5) shades@[j].y *= -1",
    "for (j in 0..count(texels@)) if (j != {Int}) texels@[j] = texels@[j].wxyz",
    "for (j in 0..3) (palette@[j].z = sin({Float} + j); draw_mesh(quad@))",
    "for (s in shades@) (s = s.yxwz; draw_mesh(quad@))",
    "sort(weights@)", "current@ = {Colors}", "palette@ = ramp(3, sin({Float}))",
    "shades@[{Int} % 4] = sin({Vec4})", "shades@ = ramp(4, sin({Float}))",
    "corners@[3].x = 0.5 + {Int} % 3 / 4", "swap(quad@[0], quad@[1])", "quad@[2] = 2 + {Int} % 2",
    "texels@[{Int} % 4] = sin({Vec4})", "chosen@ = {Texture}",
    "set_wrap({Texture}, if ({Bool}) (Wrap.Repeat) else (Wrap.Clamp))",
    "effect@ = scaled(sin({Float}))", "effect@ = shifted(sin({Vec4}))",
    "extra@ = None", "extra@ = Some(Kit({Colors}, {Texture}, sin({Float})))",
    "if (count(few@) > 1) (clear(few@);) else (push(few@, sin({Vec4}));)",
    "for (j in {Int} % 2..3) (kit@.colors[j] = sin(spare@[j] + {Vec4}); spare@[j].w *= -1;)",
    "shift@ = sin(read_pixel({Int} % 8, 3) / 8)",
]
STATE_CHANGES = [
    "set_blend(Blend.Add)", "set_blend(Blend.Add)", "set_blend(Blend.Alpha)",
    "set_blend(if ({Bool}) (Blend.Add) else (Blend.Off))", "set_depth_test({Bool})",
    "set_depth_write({Bool})", "set_cull(if ({Bool}) (Cull.Off) else (Cull.Back))",
    "set_color_write({Int} % 4 != 0)", "set_scissor({Int} % 3, 1, 6, 6)", "reset_scissor()",
    "set_viewport({Int} % 2, 0, 8, 8)", "clear_depth()",
]
DRAWS = [
    *["draw_mesh(quad@)"] * 5, "draw_arrays(4, Primitive.TriangleStrip)", "draw_arrays(3)",
    "draw_mesh(quad@, 3, first: {Int} % 2 * 3)", "draw_overlay(4, Primitive.TriangleStrip)",
]
# `$` stands for the loop's counter.
RUN_LOOPS = [("for ($ in 0..12)", ""), ("while (round < 12)", "var $ = round; round += 1;"),
             ("for (item in ramp(12, 2))", "var $ = round; round += 1; moving = item;")]
RUN_LOCALS = "var round = 0; var fixed = {Vec4}; var moving = fixed; var list = {Colors}; " \
    "var picture = {Texture}; var order = quad@; var own = {Look}; var stock = ramp(2, 3); " \
    + reader_of("own") + ";"
RUN_VALUES = ["fixed", "moving", "view[3]", "stock[1]", "stock[1]", "own.color", "shift@"]
RUN_LEAVES = {"Vec4": RUN_VALUES, "Colors": ["list"] * 3,
              "Texture": ["picture"] * 3, "Look": ["own"]}
RUN_WRITES = ["stock[1] = stock[1].yzwx", "reverse(stock)", "own.color = sin({Vec4})",
              "moving = sin({Vec4})", "nudge(moving, {Vec4})", "list = {Colors}",
              "list[1] = sin({Vec4})", "picture = {Texture}", "own.weight = sin({Float})",
              "order = array(1, 3, 2)", "each(1, fun (n: Int) -> (own.steps += 1;))",
              "gain@ *= -1", "shift@ = sin({Vec4})", "lit@ = !lit@", "if ({Bool}) continue",
              "if ({Int} > 8) break", MOVE_VIEW, MOVE_VIEW]
RUN_DRAWS = [*DRAWS, "draw_mesh(order)", "draw_mesh(order)", "draw_arrays(3 + {Int} % 2)"]
ARGUMENTS = "{Int}, sin({Float}), sin({Vec4}), {Mat4}, {Int} % 5 - 1, {Bool}, {Look}, {Texture}, " \
    "{Colors}"


class DrawProgram:
    def __init__(self, seed: int, pruned: Set[int]) -> None:
        self.dice = Dice(f"draws {seed}", pruned)
        self.host = Grammar(self.dice, HOST_LEAVES, HOST_FORMS)
        self.counters = 0
        self.procedures: list[str] = []
        self.binders = [f"bind{i}@" for i in range(self.dice.choice([1, 1, 2]))]
        self.declarations = [(name, f"var {name} = {value};") for name, value in GLOBALS]
        self.declarations += [*HELPERS, ("plain@", PLAIN_BINDER)]
        for name in self.binders:
            self.declare(name, f"def {name}({PARAMETERS}) {self.binder_body()};")
        for i in range(self.dice.randint(0, 2)):
            self.add_procedure(f"act{i}@")

    def declare(self, name: str, text: str) -> None:
        self.declarations.append((name, text))

    def wide_binder_body(self) -> str:
        """More varies between its draws than attributes or varyings can carry."""
        turns = [f"var turn{i} = rotation(at + {i}, vec3(1, 2, {i}));" for i in range(4)]
        turned = "(turn0 * sin(turn1 * sin(turn2 * sin(turn3 * {Vec4}))))"
        return block([*turns, shader_pair(self.host, [turned] * 12)])

    def binder_body(self) -> str:
        if self.dice.chance(0.08):
            return self.wide_binder_body()
        if self.dice.chance(0.6):
            return block([shader_pair(self.host)])
        steps = [self.host.fill(f"var derived = {self.dice.choice(DERIVED)};", 1),
                 shader_pair(self.host.extended({"Vec4": ["derived"] * 8}))]
        if self.dice.chance(0.5):
            steps.insert(self.dice.randrange(3), self.dice.choice(GLOBAL_WRITES) + ";")
        return block(steps)

    def add_procedure(self, name: str) -> None:
        body = self.actions(self.counting("n"), 0)
        self.declare(name, self.dice.choice([f"def {name}(n: Int) {body};",
                                             f"var {name} = fun (n: Int) -> {body};"]))
        self.procedures.append(name)

    def counting(self, counter: str, outer: Grammar | None = None) -> Grammar:
        return (outer or self.host).extended({
            "Int": [counter] * 6 + [f"({counter} // 3)"] * 2, "Float": [f"({counter} % 7 / 4)"] * 3,
            "Bool": [f"({counter} > 2)"] * 2})

    def actions(self, grammar: Grammar, depth: int, least: int = 1) -> str:
        return block([self.dice.part(lambda: self.action(grammar, depth) + ";", lambda dice: "")
                      for _ in range(self.dice.randint(least, least + 2))])

    def action(self, grammar: Grammar, depth: int) -> str:
        def one_of(templates: list[str]) -> Callable[[], str]:
            return lambda: grammar.fill(self.dice.choice(templates), 1)

        makers: list[tuple[float, Callable[[], str]]] = [
            (5, lambda: self.bind_and_draw(grammar)), (1.5, one_of(DRAWS)),
            (0.7, lambda: self.bind(grammar)), (5, one_of(WRITES)), (1.2, one_of(STATE_CHANGES))]
        if self.procedures:
            makers.append((2, one_of([name + "({Int} % 8)" for name in self.procedures])))
        if depth > 0:
            makers += [(4, lambda: self.loop(grammar, depth - 1)), (4, lambda: self.run(grammar)),
                       (1, lambda: f"if ({grammar.fill('{Bool}', 1)}) {self.actions(grammar, 0)}")]
        return self.dice.weighted(makers)()

    def bind(self, grammar: Grammar, arguments: str = ARGUMENTS) -> str:
        binder = self.dice.choice(self.binders)
        return f"{binder}({grammar.fill(arguments, self.dice.randint(0, 1))})"

    def bind_and_draw(self, grammar: Grammar, arguments: str = ARGUMENTS) -> str:
        return f"{self.bind(grammar, arguments)}; {grammar.fill(self.dice.choice(DRAWS), 0)}"

    def disturbance(self, grammar: Grammar) -> str:
        """One change in the middle of a batch."""
        change = self.dice.choice(self.dice.choice([WRITES, WRITES, STATE_CHANGES]))
        return grammar.fill(f"if ({{Int}} % 3 == 0) ({change};);", 0)

    def loop(self, outer: Grammar, depth: int) -> str:
        self.counters += 1
        counter = f"i{self.counters}"
        grammar = self.counting(counter, outer)
        rounds = self.dice.choice([2, 3, 5, 8] + [30] * (depth > 0))
        steps = [self.bind_and_draw(grammar) + ";"]
        if self.dice.chance(0.5):
            steps.append(self.actions(grammar, depth) + ";")
        else:
            steps.append(self.dice.part(lambda: self.disturbance(grammar), lambda dice: ""))
        body = block(steps)
        return self.dice.choice([f"for ({counter} in 0..{rounds}) {body}",
                                 f"each({rounds}, fun ({counter}: Int) -> {body})"])

    def run(self, outer: Grammar) -> str:
        """A loop with one bind and one draw, of which the compiler makes a fast copy. That must
        notice whatever else the loop changes."""
        self.counters += 1
        counter = f"i{self.counters}"
        grammar = self.counting(counter, outer).extended(RUN_LEAVES)

        def aside() -> str:
            template = self.dice.choice(self.dice.choice([WRITES, RUN_WRITES, RUN_WRITES]))
            guarded = f"if ({counter} % 4 == 3) ({template};);"
            return grammar.fill(guarded if self.dice.chance(0.7) else template + ";", 0)

        def asides() -> list[str]:
            return [self.dice.part(aside, lambda dice: "") for _ in range(self.dice.randrange(3))]

        before = asides()
        tint, more = self.dice.sample(RUN_VALUES, 2)
        plain = f"plain@({counter}, {tint}, {more}, picture)"
        binding = plain if self.dice.chance(0.6) else self.bind(grammar)
        drawing = [binding + ";", *(asides() if self.dice.chance(0.15) else []),
                   grammar.fill(self.dice.choice(RUN_DRAWS) + ";", 0)]
        if self.dice.chance(0.3):
            drawing = [f"if ({counter} % 5 != 2) {block(drawing)};"]
        header, counting = self.dice.choice(RUN_LOOPS)
        body = block([counting.replace("$", counter), *before, *drawing, *asides()])
        again = ["draw_mesh(quad@);"] if self.dice.chance(0.3) else []
        return block([outer.fill(RUN_LOCALS, 0), f"{header.replace('$', counter)} {body};", *again])

    def side_pass(self) -> str:
        """Draws to the other target and then shows it. No draw may read the target it goes to."""
        drawing = block([self.bind_and_draw(self.host) + ";", self.actions(self.host, 1) + ";"])
        reading = ARGUMENTS.replace("{Texture}", "target_texture(side)")
        return f"draw_to(side, < {drawing} >);\n{self.bind_and_draw(self.host, reading)};"

    def frame(self) -> str:
        steps = ["begin();", self.bind(self.host) + ";", self.actions(self.host, 2, least=3) + ";"]
        for _ in range(self.dice.choice([0, 0, 0, 1, 2])):
            steps.append(self.dice.part(self.side_pass, lambda dice: ""))
        return block([*steps, "report(#);"])


def generate(seed: int, pruned: Set[int]) -> Case:
    def own(text: str) -> str:
        return text.replace("@", f"_{seed}").replace("#", str(seed))

    program = DrawProgram(seed, pruned)
    frame = own(f"def frame@() {program.frame()};")
    used = needed([(own(name), own(text)) for name, text in program.declarations], frame)
    return Case(seed, [*used, frame], own("frame@();"), program.dice.parts)


DRAW_SEQUENCES = Family("draws", PREAMBLE, 3, generate, has_oracle=False)
