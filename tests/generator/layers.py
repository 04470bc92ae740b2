"""Stacks of layers: targets that are cleared, drawn to in each blend mode, written by the host and
drawn onto each other. The generator works out every pixel with the textbook's arithmetic.

Several targets share each layer's texture and depth, with and without antialiasing. Every edge lies
between pixels, so antialiasing must change nothing.
"""

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from typing import NamedTuple

from generator.case import Case, Family
from generator.dice import Dice, block
from generator.reals import Real

WIDTH = 4  # of each layer, which is one row
FRAMES = 2
ROUNDING = 1.5 / 255  # what one write of bytes may add to an error
BLENDS = [(4, "Alpha"), (2, "Add"), (2, "Multiply"), (2, "Off")]
GREY = (0.3, 0.6, 0.1)  # how a coloured Multiply darkens what is behind a layer

PREAMBLE = f"""\
import "draw2d";
def span(from: Int, to: Int, depth: Float): Vec4 =
  vec4(position_2d(vec2(mix(from, to, quad_corner().x), quad_corner().y)).xy, depth, 1);
def shade(from: Int, to: Int, depth: Float, color: Vec4, blend: Blend) (
  set_blend(blend);
  vertex < gl_Position = span(from, to, depth); fragment < gl_FragColor = color > >;
  draw_arrays(4, Primitive.TriangleStrip);
);
def shade(picture: Texture, blend: Blend) (
  vertex <
    gl_Position = span(0, {WIDTH}, 0);
    fragment < gl_FragColor = texture(picture, gl_FragCoord.xy / vec2({WIDTH}, 1)) >
  >;
  draw_quad(blend);
);
def paste(picture: Texture, x: Int, tint: Vec4, blend: Blend)
  draw_sprite(sprite(picture, vec2(0)), vec2(x, 0), tint: tint, blend: blend);
def row(colors: Vec4 Array): Image = paint_image({WIDTH}, 1, fun (p) -> colors[int(p.x)]);
def report(seed: Int, label: String, colors: Vec4 Array) print(seed, label + str(frame_count()),
  fold(colors, "", fun (text, c) -> text + format("{{}} {{}} {{}} {{}} ", c.r, c.g, c.b, c.a)));
def weighed(colors: Vec4 Array): Vec4 Array = map(colors, fun (c) -> vec4(c.rgb * c.a, c.a));
var backdrop = render_target({WIDTH}, 1);
def over_grey(picture: Texture): Vec4 Array = (
  draw_to(backdrop, < clear(vec3(0.2)); paste(picture, 0, vec4(1), Blend.Alpha) >);
  read_pixels(backdrop)
);
"""


class Color(NamedTuple):
    r: float
    g: float
    b: float
    a: float

    def text(self) -> str:
        return f"vec4({self.r}, {self.g}, {self.b}, {self.a})"

    def weighted(self) -> "Color":
        return Color(self.r * self.a, self.g * self.a, self.b * self.a, self.a)

    def times(self, other: "Color") -> "Color":
        return Color(*(x * y for x, y in zip(self, other)))


def blended(blend: str, source: Color, below: Color) -> Color:
    """All three are weighted: their red, green and blue are multiplied by their alpha."""
    if blend == "Off":
        return source
    if blend == "Alpha":
        return Color(*(x + y * (1 - source.a) for x, y in zip(source, below)))
    if blend == "Add":
        return Color(*(x + y for x, y in zip(source, below)))._replace(a=below.a)
    r, g, b = (1 - source.a + x for x in source[:3])
    left = r * GREY[0] + g * GREY[1] + b * GREY[2]
    return Color(below.r * r, below.g * g, below.b * b, 1 - left * (1 - below.a))


class Unclear(Exception):
    """The manual does not say what this statement gives here, so it is left out."""


@dataclass
class Layer:
    name: str
    targets: list[str]
    is_image: bool
    pixels: list[Color]
    depths: list[float]
    error: float = ROUNDING
    has_light: bool = False  # since it was cleared: light may exceed alpha, which no shader sees
    may_be_data: bool = False  # a shader has written it, translucent and unblended

    def draw(self, blend: str, colors: dict[int, Color], error: float) -> None:
        after = {x: blended(blend, color, self.pixels[x]) for x, color in colors.items()}
        is_too_bright = any(max(color) > 1 for color in after.values())
        if is_too_bright or (blend == "Add" and self.may_be_data) or self.error + error > 0.06:
            raise Unclear
        self.pixels = [after.get(x, color) for x, color in enumerate(self.pixels)]
        self.error += error + ROUNDING
        self.has_light |= blend == "Add"


class Statement(NamedTuple):
    text: str
    run: Callable[[], None]


class LayerProgram:
    def __init__(self, seed: int, pruned: Set[int]) -> None:
        self.seed = seed
        self.dice = Dice(f"layers {seed}", pruned)
        self.declarations: list[str] = []
        self.layers = [self.add_layer(f"layer{seed}_{i}") for i in range(self.dice.randint(2, 3))]

    def color(self, brightest: int = 5) -> Color:
        """In fifths, which bytes hold exactly."""
        r, g, b = (self.dice.randint(0, brightest) / 5 for _ in range(3))
        return Color(r, g, b, self.dice.choice([0, 0.2, 0.4, 0.6, 1, 1]))

    def span(self) -> range:
        start = self.dice.randrange(WIDTH)
        return range(start, self.dice.randint(start + 1, WIDTH))

    def add_layer(self, name: str) -> Layer:
        is_image = self.dice.chance(0.4)
        colors = [self.color() if is_image else Color(0, 0, 0, 0) for _ in range(WIDTH)]
        if is_image:
            listed = ", ".join(color.text() for color in colors)
            self.declarations.append(f"var {name}_image = row(array({listed}));")
        pixel_format = self.dice.choice(["Rgba8", "Rgba8", "Rgba16f", "Srgb8"])
        made = f"{name}_image" if is_image else f"{WIDTH}, 1, PixelFormat.{pixel_format}"
        sampling = self.dice.choice(["Nearest", "Linear", "Mipmap"])
        self.declarations.append(f"var {name} = texture({made}, filter: Filter.{sampling});")
        targets = [f"{name}_target{i}" for i in range(self.dice.randint(1, 3))]
        for target in targets:
            samples = self.dice.choice([1, 1, 2, 4, 4])
            self.declarations += [f"var {target} = render_target(array({name}), {samples});",
                                  f"attach({target}, target_depth({targets[0]}));"]
        return Layer(name, targets, is_image, [color.weighted() for color in colors], [1] * WIDTH)

    def on(self, layer: Layer, text: str, run: Callable[[], None]) -> Statement:
        return Statement(f"draw_to({self.dice.choice(layer.targets)}, < {text} >);", run)

    def clear(self, layer: Layer) -> Statement:
        color = self.dice.choice([self.color(), Color(0, 0, 0, 0)])
        span = self.dice.choice([self.span(), range(WIDTH)])

        def run() -> None:
            if len(span) == WIDTH:
                layer.error, layer.has_light, layer.may_be_data = 0, False, False
            layer.draw("Off", {x: color.weighted() for x in span}, 0)
            layer.depths[span.start:span.stop] = [1] * len(span)

        return self.on(layer, f"set_scissor({span.start}, 0, {len(span)}, 1); "
                       f"clear({color.text()})", run)

    def rectangle(self, layer: Layer) -> Statement:
        span, color = self.span(), self.color()
        return self.on(
            layer, f"draw_rectangle(vec2({span.start}, 0), vec2({len(span)}, 1), {color.text()})",
            lambda: layer.draw("Alpha", {x: color.weighted() for x in span}, 0))

    def shaded(self, layer: Layer) -> Statement:
        """A shader of the program's own, with a depth test. No two have the same depth."""
        span, blend = self.span(), self.dice.weighted(BLENDS)
        color = self.color(2 if blend == "Add" else 5)
        depth = round(self.dice.randint(-8, 8) / 10 + self.dice.parts / 1000, 3)

        def run() -> None:
            if depth in layer.depths:
                raise Unclear
            passing = [x for x in span if depth < layer.depths[x]]
            is_data = blend == "Off" and color.a < 1
            if is_data and layer.has_light:
                raise Unclear
            layer.draw(blend, {x: color.weighted() for x in passing}, 0)
            layer.may_be_data |= is_data
            for x in passing:
                layer.depths[x] = depth

        text = f"shade({span.start}, {span.stop}, {depth}, {color.text()}, Blend.{blend})"
        return self.on(layer, text, run)

    def other_than(self, layer: Layer) -> Layer:
        return self.dice.choice([other for other in self.layers if other is not layer])

    def pasted(self, layer: Layer) -> Statement:
        source, blend, shift = self.other_than(layer), self.dice.weighted(BLENDS), self.span().start
        tint = self.dice.choice([self.color(), Color(1, 1, 1, 1)])

        def run() -> None:
            if source.has_light and blend in ("Off", "Multiply"):
                raise Unclear
            layer.draw(blend, {x + shift: color.times(tint.weighted()) for x, color
                               in enumerate(source.pixels[:WIDTH - shift])}, 2 * source.error)
            layer.has_light |= source.has_light

        return self.on(layer, f"paste({source.name}, {shift}, {tint.text()}, Blend.{blend})", run)

    def sampled(self, layer: Layer) -> Statement:
        source, blend = self.other_than(layer), self.dice.weighted(BLENDS)

        def run() -> None:
            if source.has_light or (blend == "Off" and layer.has_light):
                raise Unclear
            layer.draw(blend, dict(enumerate(source.pixels)), 2 * source.error)
            layer.may_be_data |= blend == "Off"

        return self.on(layer, f"shade({source.name}, Blend.{blend})", run)

    def written(self, layer: Layer) -> Statement:
        """Often of the colour that the image already has there, and with texels between."""
        if not layer.is_image:
            return self.rectangle(layer)
        colors = {x: self.color() for x in self.dice.sample(range(WIDTH), self.dice.randint(1, 2))}
        text = " ".join(f"set_pixel({layer.name}_image, {x}, 0, {color.text()});"
                        for x, color in colors.items())
        return Statement(text, lambda: layer.draw(
            "Off", {x: color.weighted() for x, color in colors.items()}, 0))

    def statement(self) -> Statement:
        make = self.dice.weighted([(2, self.clear), (2, self.rectangle), (4, self.shaded),
                                   (3, self.pasted), (2, self.sampled), (2, self.written)])
        return self.dice.part(lambda: make(self.dice.choice(self.layers)),
                              lambda dice: Statement("", lambda: None))

    def reports(self, frame: int, expected: dict[str, list[Real]]) -> Iterator[str]:
        for layer, letter in zip(self.layers, "abc"):
            shown = [blended("Alpha", color, Color(0.2, 0.2, 0.2, 1)) for color in layer.pixels]
            expected[f"shown_{letter}{frame}"] = [
                Real(min(part, 1), 2 * layer.error + ROUNDING) for color in shown for part in color]
            yield f'report({self.seed}, "shown_{letter}", over_grey({layer.name}));'
            if not layer.has_light:
                expected[f"read_{letter}{frame}"] = [
                    Real(part, layer.error) for color in layer.pixels for part in color]
                yield f'report({self.seed}, "read_{letter}", weighed(read_pixels({layer.name})));'

    def case(self) -> Case:
        """Each frame runs those of the same statements whose results are clear by then."""
        statements = [self.statement() for _ in range(self.dice.randint(3, 12))]
        expected: dict[str, list[Real]] = {}
        frames = []
        for frame in range(FRAMES):
            lines = []
            for statement in statements:
                try:
                    statement.run()
                    lines.append(statement.text)
                except Unclear:
                    pass
            body = block([*lines, *self.reports(frame, expected)])
            frames.append(f"if (frame_count() == {frame}) {body};")
        play = f"def play{self.seed}(): Void = {block(frames)};"
        return Case(self.seed, [*self.declarations, play], f"play{self.seed}();", self.dice.parts,
                    expected)


LAYERS = Family("layers", PREAMBLE, FRAMES, lambda seed, pruned: LayerProgram(seed, pruned).case(),
                has_oracle=True)
