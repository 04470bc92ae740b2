"""Images and models as people save them, what goes wrong with them, and what a program carries."""

import base64
import io
import json
import math
import random
import shutil
import struct
import zlib

from PIL import Image, ImageOps

import harness

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)

QUAD = """mtllib paint.mtl
o quad
v -1 -1 0
v 1 -1 0
v 1 1 0
v -1 1 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl painted
f 1/1 2/2 3/3 4/4
"""
PAINT = "newmtl painted\nKd 0.5 0.25 1\nNs 30\nd 0.5\n"

DESCRIBE_MODELS = """
for (path in arguments()) for (part in load_model(path).parts) (
  var m = part.material;
  print(part.name, part.mesh.primitive, count(part.mesh.indices),
    bounds(part.mesh, part.transform).max, m.color, m.transparent,
    texture_size(m.color_map), read_pixels(m.color_map)[0]);
)"""
PAINTED = ("quad Triangles 6 vec3(1, 1, 0) vec4(0.5, 0.25, 1, 0.5) true int2(1, 1) "
           "vec4(1, 1, 1, 1)\n")
TEXTURED = "quad Triangles 6 vec3(1, 1, 0) vec4(1, 1, 1, 0.5) true int2(3, 2) vec4(0, 0, 1, 1)\n"


def flag() -> Image.Image:
    """Three pixels wide, so that its rows are not aligned. The bottom left is blue."""
    image = Image.new("RGB", (3, 2))
    image.putdata([RED, GREEN, WHITE, BLUE, WHITE, RED])
    return image


def encoded(image: Image.Image, kind: str = "png", **options: object) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def keyed_png(depth: int, color_type: int, row: bytes, key: bytes) -> bytes:
    """Two pixels, and a colour that stands for clear."""
    chunks = [b"IHDR" + struct.pack(">2I5B", 2, 1, depth, color_type, 0, 0, 0), b"tRNS" + key,
              b"iCCP" + b"a profile that libpng warns of\0\0",
              b"IDAT" + zlib.compress(b"\0" + row), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)


def triangle_gltf(buffer: str, image: str) -> str:
    """One mesh that two nodes use, the second within the first."""
    return json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "outer", "mesh": 0, "scale": [2, 2, 2], "children": [1]},
                  {"name": "inner", "mesh": 0, "translation": [0, 0, 3]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 1, 1],
                                                "baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": image}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": buffer, "byteLength": 36}]})


TRIANGLE = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)
NESTED = "".join(f"{name} Triangles 3 vec3(2, 2, {z}) vec4(1, 0.5, 1, 1) false int2(3, 2) "
                 "vec4(0, 0, 1, 1)\n" for name, z in [("outer", 0), ("inner", 6)])


class Images(harness.TestCase):
    def test_each_format_gives_the_same_pixels(self) -> None:
        files = {"rgb.png": encoded(flag()), "rgba.png": encoded(flag().convert("RGBA")),
                 "indexed.png": encoded(flag().quantize()), "a.bmp": encoded(flag(), "bmp"),
                 "a.gif": encoded(flag(), "gif"), "a.ppm": encoded(flag(), "ppm"),
                 "a.tiff": encoded(flag(), "tiff"), "LOUD.TGA": encoded(flag(), "tga"),
                 "a.webp": encoded(flag(), "webp", lossless=True),
                 "really a png.jpg": encoded(flag()), "é 'q' \"d\" %s/x": encoded(flag())}
        paths = [self.write(name, data) for name, data in files.items()]
        output = self.succeed(self.run_source("""
            for (path in arguments()) (
              var i = load_image(path);
              print(pixel(i, 1, 0), pixel(i, 2, 1), read_pixels(texture(i))[0], average(i).z);
            )""", *paths, "--headless"))
        expected = "vec4(0, 1, 0, 1) vec4(1, 0, 0, 1) vec4(0, 0, 1, 1) 0.5\n"
        self.assertEqual(output, expected * len(paths))

    def test_grey_and_clear_pixels(self) -> None:
        images = [encoded(Image.new("L", (3, 3), 51)), encoded(Image.new("LA", (3, 3), (51, 102))),
                  encoded(Image.new("I;16", (3, 3), 0x3333)), encoded(Image.new("1", (9, 3), 1)),
                  encoded(Image.new("P", (3, 3), 0), transparency=0),
                  encoded(Image.new("L", (3, 3), 51), "jpeg")]
        paths = [self.write(f"{i}.png", data) for i, data in enumerate(images)]
        output = self.succeed(self.run_source(
            "for (path in arguments()) print(average(load_image(path)))", *paths))
        grey = "vec4(0.2, 0.2, 0.2, 1)"
        self.assertEqual(output.splitlines(), [grey, "vec4(0.2, 0.2, 0.2, 0.4)", grey,
                                               "vec4(1, 1, 1, 1)", "vec4(0, 0, 0, 0)", grey])

    def pixels(self, files: dict[str, bytes]) -> list[Image.Image]:
        """The files as load_image gives them. It must do so without a word."""
        result = self.run_source("""for (path in arguments()) (
              var i = load_image(path);
              print(array(i.width, i.height), ";", i.pixels)
            )""", *(self.write(name, data) for name, data in files.items()))
        self.assertEqual(result.stderr, "")
        lines = [map(json.loads, line.split(";")) for line in result.stdout.splitlines()]
        return [ImageOps.flip(Image.frombytes("RGBA", tuple(size), b"".join(
            struct.pack(">I", pixel & 0xFFFFFFFF) for pixel in pixels))) for size, pixels in lines]

    def test_a_colour_that_stands_for_clear(self) -> None:
        images = self.pixels({
            "grey.png": keyed_png(8, 0, b"\x33\xff", b"\0\x33"),
            "grey4.png": keyed_png(4, 0, b"\x3f", b"\0\x03"),
            "rgb16.png": keyed_png(16, 2, b"\x33\x44" * 3 + b"\xff" * 6, b"\x33\x44" * 3)})
        self.assertEqual([list(image.getdata()) for image in images],
                         [[(51, 51, 51, 0), (255, 255, 255, 255)]] * 3)

    def test_inks_and_premultiplied_colours(self) -> None:
        inked, veiled = self.pixels({
            "a.jpg": encoded(Image.new("CMYK", (8, 8), (0, 255, 255, 51)), "jpeg", quality=100),
            "a.tiff": encoded(Image.new("RGBA", (1, 1), (255, 100, 0, 51)), "tiff")})
        self.assertEqual(inked.getpixel((0, 0)), (204, 0, 0, 255))
        self.assertEqual(veiled.getpixel((0, 0)), (255, 100, 0, 51))

    def test_a_tga_whose_fourth_byte_is_no_alpha(self) -> None:
        images = self.pixels({f"{bits}.tga": struct.pack("<3B9x2H6B", 0, 0, 2, 1, 1, 32, bits, 1, 2,
                                                         3, 0) for bits in (0, 8)})
        self.assertEqual([image.getpixel((0, 0)) for image in images],
                         [(3, 2, 1, 255), (3, 2, 1, 0)])

    def test_a_photograph_stands_upright(self) -> None:
        files = {}
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif.endian = "<>"[orientation % 2]
            exif.update({0x010F: "a camera", 0x0112: orientation})
            files[f"{orientation}.jpg"] = encoded(flag(), "jpeg", exif=exif.tobytes())
        self.assertEqual([(image.size, image.tobytes()) for image in self.pixels(files)], [
            (image.size, image.convert("RGBA").tobytes()) for data in files.values()
            for image in [ImageOps.exif_transpose(Image.open(io.BytesIO(data)))]])

    def test_an_image_is_whole_or_refused(self) -> None:
        noise = Image.frombytes("RGB", (64, 64), random.Random(1).randbytes(64 * 64 * 3))
        files = [(kind, encoded(noise, kind)) for kind in
                 ["png", "jpeg", "gif", "bmp", "tga", "tiff", "webp", "ppm", "pcx"]]
        files += [("tga", encoded(noise, "tga", rle=True)),
                  ("jpeg", encoded(noise, "jpeg", progressive=True))]
        program = self.folder / "width"
        self.succeed(harness.ssc("build", "-o", program, self.write(
            "main.ssc", "print(load_image(arguments()[0]).width)")))
        drawing = '<svg width="64" height="64"><rect width="9" height="9"/></svg>'
        self.assertEqual(harness.run(program, self.write("a.svg", drawing)).stdout, "64\n")
        for kind, whole in files:
            with self.subTest(kind):
                self.assertEqual(harness.run(program, self.write(f"a.{kind}", whole)).stdout,
                                 "64\n")
                cut = harness.run(program, self.write(f"a.{kind}", whole[:len(whole) * 3 // 4]))
                self.assertIn("error: cannot load the image", cut.stderr)


class Models(harness.TestCase):
    def describe(self, *paths: harness.Word) -> harness.Result:
        return self.run_source(DESCRIBE_MODELS, *paths, "--headless")

    def test_obj_however_it_was_saved(self) -> None:
        ways = {"plain": (PAINT, QUAD), "no newline": (PAINT.strip(), QUAD.strip()),
                "crlf": (PAINT.replace("\n", "\r\n"), QUAD.replace("\n", "\r\n")),
                "blanks": (PAINT.replace("\n", " \n"), QUAD.replace("\n", " \n")),
                "tabs": (PAINT.replace(" ", "\t"), QUAD.replace(" ", "\t")),
                "indented": (PAINT.replace("\n", "\n\t"), QUAD.replace("\n", "\n  ")),
                "comments": (PAINT, QUAD.replace("0\n", "0 # 1\n").replace("4\n", "4 # a\n")),
                "numbers": (PAINT, QUAD.replace(" 0", " .0").replace(" 4/", " 004/")),
                "continued": (PAINT, QUAD.replace(" 3", " \\\r\n3").replace("1 0\n", "1\\\n0\n"))}
        for name, (materials, geometry) in ways.items():
            for encoding in ["utf-8", "utf-8-sig", "utf-16"]:
                self.write(f"é {name} {encoding}/paint.mtl", materials.encode(encoding))
                self.write(f"é {name} {encoding}/QUAD.OBJ", geometry.encode(encoding))
        result = self.describe(*sorted(self.folder.glob("*/QUAD.OBJ")))
        self.assertEqual((result.stdout, result.stderr), (PAINTED * 3 * len(ways), ""))

    def test_textures_by_the_names_that_exporters_write(self) -> None:
        names = {"maps/a b.png": "maps/a b.png", "maps\\a.png": "maps/a.png",
                 "C:\\Users\\artist\\a.png": "a.png", "-s 1 1 1 a.png": "a.png",
                 "a.png \r": "a.png"}
        for i, (written, actual) in enumerate(names.items()):
            self.write(f"{i}/quad.obj", QUAD)
            self.write(f"{i}/paint.mtl", f"{PAINT}map_Kd {written}\n")
            self.write(f"{i}/{actual}", encoded(flag()))
        result = self.describe(*sorted(self.folder.glob("*/quad.obj")))
        self.assertEqual((result.stdout, result.stderr), (TEXTURED * len(names), ""))

    def test_a_textures_offset_and_scale_in_mtl(self) -> None:
        self.write("flag.png", encoded(flag()))
        self.write("quad.obj", QUAD.replace("painted", "old paint") + "usemtl b\nf 1/1 2/2 3/3\n")
        materials = ("newmtl  old paint \r\nmap_Ke -s 9 9 9 flag.png\r\n"
                     "\tmap_Kd -o 0.5 -1 0 -s 4 2 1 flag.png\r\nnewmtl b\r\nmap_Kd flag.png")
        for encoding in ("utf-8", "utf-16"):
            self.write("paint.mtl", materials.encode(encoding))
            self.assertEqual(self.succeed(self.run_source(
                'for (part in load_model("quad.obj").parts) print(part.mesh.texcoords[2])',
                "--headless")), "vec2(4.5, 1)\nvec2(1, 1)\n")

    def test_gltf_nodes_buffers_and_images(self) -> None:
        self.write("the data.bin", TRIANGLE)
        self.write("the flag.png", encoded(flag()))
        inline = [f"data:{kind};base64,{base64.b64encode(data).decode()}" for kind, data in
                  [("application/octet-stream", TRIANGLE), ("image/png", encoded(flag()))]]
        result = self.describe(self.write("apart.gltf",
                                          triangle_gltf("the%20data.bin", "the%20flag.png")),
                               self.write("whole.gltf", triangle_gltf(*inline)))
        self.assertEqual((result.stdout, result.stderr), (NESTED * 2, ""))

    def test_gltf_texture_transforms_and_coordinate_sets(self) -> None:
        self.write("data.bin", TRIANGLE + struct.pack("<12f", 0, 0, 1, 0, 0, 1, *[0.25] * 6))
        self.write("flag.png", encoded(flag()))
        model = json.loads(triangle_gltf("data.bin", "flag.png"))
        model["extensionsUsed"] = ["KHR_texture_transform"]
        model["buffers"][0]["byteLength"] = model["bufferViews"][0]["byteLength"] = 84
        for i in range(2):
            model["meshes"][0]["primitives"][0]["attributes"][f"TEXCOORD_{i}"] = i + 1
            model["accessors"].append({"bufferView": 0, "byteOffset": 36 + 24 * i, "count": 3,
                                       "componentType": 5126, "type": "VEC2"})
        turned = {"offset": [0.5, 0.25], "rotation": math.atan2(3, 4), "scale": [2, 3]}
        paths = []
        for use in [{}, {"extensions": {"KHR_texture_transform": turned}}, {"texCoord": 1}]:
            model["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = {"index": 0, **use}
            paths.append(self.write(f"{len(paths)}.gltf", json.dumps(model)))
        self.assertEqual(self.succeed(self.run_source("""
            for (path in arguments()) print(map(load_model(path).parts[0].mesh.texcoords,
              fun (uv) -> int2(round(uv * 100))))""", *paths, "--headless")).splitlines(), [
                "[int2(0, 100), int2(100, 100), int2(0, 0)]",
                "[int2(50, 75), int2(210, 195), int2(230, -165)]",
                "[int2(25, 75), int2(25, 75), int2(25, 75)]"])

    def test_ply_and_stl_are_whole_or_refused(self) -> None:
        program = self.folder / "count"
        self.succeed(harness.ssc("build", "-o", program, self.write(
            "main.ssc", "print(count(load_mesh(arguments()[0]).indices))")))
        facet = ("facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
                 "endloop\nendfacet\n")
        header = ("ply\nformat {} 1.0\ncomment element x 9\nelement vertex 3\nproperty float x\n"
                  "property float y\nproperty float z\nelement face 2\n"
                  "property list uchar int vertex_indices\nend_header\n")
        texts = {"stl": f"solid a\n{facet * 2}endsolid a\n",
                 "ply": header.format("ascii") + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n3 2 1 0\n"}
        face = struct.pack("<B3i", 3, 0, 1, 2)
        binary_facet = bytes(12) + TRIANGLE + bytes(2)
        files = [("stl", b"solid facet".ljust(80) + struct.pack("<I", 2) + binary_facet * 2),
                 ("ply", header.format("binary_little_endian").encode() + TRIANGLE + face * 2)]
        files += [(kind, saved.encode("utf-8-sig")) for kind, text in texts.items()
                  for saved in (text, text.strip(), text.replace("\n", "\r\n"))]
        for kind, whole in files:
            with self.subTest(whole):
                self.assertEqual(harness.run(program, self.write(f"a.{kind}", whole)).stdout, "6\n")
                cut = harness.run(program, self.write(f"a.{kind}", whole[:-14]))
                self.assertIn("error: cannot load the model", cut.stderr)

    def test_an_obj_that_is_cut_or_at_odds_with_itself_is_refused(self) -> None:
        head = QUAD.replace("mtllib", "#").split("usemtl")[0]
        for text, reason in {
                head + "f 1/1 2/2": "line 11 is cut short",
                head + "f 1/1 2/2 3": "line 11 is cut short",
                head + "f 1/1 2/2 3/": "line 11 is cut short",
                head + "f 1 2 3\nv 1 0": "line 12 needs 3 numbers",
                head + "f 1 2 3 \\": "line 11 is cut short",
                head: "it is cut short: no face follows line 10",
                head + "f 1 2 9\n": "line 11 refers to vertex 9 of 4",
                head + "f 1 2 -5\n": "line 11 refers to vertex -5 of 4",
                head + "f 1/1 2/2 3/7\n": "line 11 refers to texture coordinate 7 of 4",
                head.replace("v 1 1 0", "v . . ."): "line 5 needs 3 numbers",
                head.replace("v 1 1 0", "v 1,0 1,0 x"): "line 5 needs 3 numbers"}.items():
            result = self.run_source("load_mesh(arguments()[0])", self.write("a.obj", text))
            self.assertIn(reason, result.stderr)

    def test_corners_of_different_colours_stay_apart(self) -> None:
        corners = [f"v {place} {color}\n" for color in ("", "1 0 0", "0 0 1 1")
                   for place in ("0 0 0", "1 0 0", "0 1 0")]
        path = self.write("a.obj", "".join(corners) + "f 4 5 6\nf 7 8 9\nf 4 6 5\n")
        result = self.run_source("""var m = load_mesh(arguments()[0]);
            print(m.indices, map(m.colors, fun (c) -> c.z))""", path)
        self.assertEqual(self.succeed(result), "[0, 1, 2, 3, 4, 5, 0, 2, 1] [0, 0, 0, 1, 1, 1]\n")

    def test_an_stl_without_normals_is_flat(self) -> None:
        facets = [TRIANGLE, struct.pack("<9f", 0, 0, 0, 0, 1, 0, 0, 0, 1)]
        path = self.write("a.stl", bytes(80) + struct.pack("<I", 2) + b"".join(
            bytes(12) + facet + bytes(2) for facet in facets))
        self.assertEqual(self.succeed(self.run_source(
            "print(map(load_mesh(arguments()[0]).normals, fun (n) -> n.z))", path)),
            "[1, 1, 1, 0, 0, 0]\n")

    def test_an_emissive_texture_needs_no_colour(self) -> None:
        self.write("paint.mtl", PAINT + "map_Ke flag.png\n")
        self.write("flag.png", encoded(flag()))
        self.assertEqual(self.succeed(self.run_source(
            "print(load_model(arguments()[0]).parts[0].material.emissive)",
            self.write("quad.obj", QUAD), "--headless")), "vec3(1, 1, 1)\n")

    def test_missing_materials_and_textures_fault_unless_allowed(self) -> None:
        self.write("a/quad.obj", QUAD)
        self.write("b/quad.obj", QUAD)
        self.write("b/paint.mtl", PAINT + "map_Kd gone.png\n")
        lenient = DESCRIBE_MODELS.replace("(path)", "(path, allow_missing: true)")
        for model, what in [("a/quad.obj", 'materials "a/paint.mtl"'),
                            ("b/quad.obj", 'texture "b/gone.png"')]:
            problem = f'cannot load the {what} of "{model}": No such file or directory\n'
            result = self.describe(model)
            self.assertEqual((result.returncode, result.stdout, result.stderr),
                             (1, "", f"main.ssc:2:40: error: {problem}"))
            result = self.run_source(lenient, model, "--headless")
            self.assertEqual(result.stderr, f"main.ssc:2:40: warning: {problem}")
        self.assertEqual(self.succeed(result), PAINTED)

    def test_a_texture_before_any_material_is_survived(self) -> None:
        self.write("paint.mtl", "map_Kd flag.png\n" + PAINT)
        self.write("flag.png", encoded(flag()))
        self.assertEqual(self.succeed(self.describe(self.write("quad.obj", QUAD))), PAINTED)

    def test_bare_faces_lines_points_and_many_vertices(self) -> None:
        corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
        many = "".join(f"v {i} 0 0\nv {i} 0.5 0\nv {i} 0 0.5\nf -3 -2 -1\n" for i in range(22000))
        files = [self.write(f"{i}.obj", text) for i, text in enumerate(
            [corners + "f 1 2 3\n", corners + "l 1 2 3\n", corners, corners + "l 1 2\nf 1 2 3\n",
             many])]
        self.assertEqual(self.succeed(self.run_source("""
            for (path in arguments()) (
              var m = load_mesh(path);
              print(m.primitive, count(m.indices), m.normals[0], m.positions[last(m.indices)],
                count(m.texcoords) == count(m.positions) && count(m.tangents) == count(m.colors));
            )""", *files)).splitlines(), [
                "Triangles 3 vec3(0, 0, 1) vec3(0, 1, 0) true",
                "Lines 4 vec3(0, 1, 0) vec3(0, 1, 0) true",
                "Points 3 vec3(0, 1, 0) vec3(0, 1, 0) true",
                "Triangles 3 vec3(0, 0, 1) vec3(0, 1, 0) true",
                "Triangles 66000 vec3(1, 0, 0) vec3(21999, 0, 0.5) true"])


class Faults(harness.TestCase):
    LOADERS = """import "sound"; import "text";
var (kind, path) = (arguments()[0], arguments()[1]);
if (kind == "image") load_image(path);
if (kind == "model") load_mesh(path);
if (kind == "mesh" ) load_raw(path);
if (kind == "font" ) load_font(path);
if (kind == "sound") load_sound(path);
if (kind == "music") load_music(path);
"""

    def refusal(self, kind: str, path: str) -> str:
        result = self.run_source(self.LOADERS, kind, path, "--headless")
        line = 3 + ["image", "model", "mesh", "font", "sound", "music"].index(kind)
        start = f'main.ssc:{line}:22: error: cannot load the {kind} "{path}": '
        self.assertEqual((result.returncode, result.stderr[-1:]), (1, "\n"))
        self.assertIn(start, result.stderr)
        return result.stderr.split(start)[1].strip()

    def test_each_gives_the_place_the_path_and_the_reason(self) -> None:
        self.write("folder/empty", "")
        self.write("junk.dat", "not what it should be")
        for kind in ["image", "model", "mesh", "font", "sound", "music"]:
            self.assertEqual(self.refusal(kind, "gone"), "No such file or directory")
            self.assertEqual(self.refusal(kind, "folder"), "Is a directory")
            self.assertEqual(self.refusal(kind, "folder/empty"), "the file is empty")
            self.assertRegex(self.refusal(kind, "junk.dat"),
                             r"(?i)format|type|font|triangles|stream")

        self.write("cut.png", encoded(flag())[:50])
        self.assertIn("PNG", self.refusal("image", "cut.png"))
        self.write("beyond.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\n"
                   "element face 1\nproperty list uchar int vertex_index\nend_header\n0\n3 0 0 7\n")
        self.assertEqual(self.refusal("model", "beyond.ply"), "it refers to vertices that it lacks")
        self.write("cut.ply", "ply\nformat ascii 1.0\nelement vertex 1\nprop")
        self.assertEqual(self.refusal("model", "cut.ply"), "its header has no `end_header`")
        self.write("lone.gltf", triangle_gltf("gone.bin", "gone.png"))
        self.assertIn("gone.bin", self.refusal("model", "lone.gltf"))


class Carried(harness.TestCase):
    def build(self, text: str) -> bytes:
        self.succeed(harness.ssc("build", self.write("source/main.ssc", text), "-o", "game",
                                 cwd=self.folder))
        return (self.folder / "game").read_bytes()

    def test_a_model_is_embedded_with_its_files(self) -> None:
        self.write("source/art/quad.obj", QUAD)
        self.write("source/art/paint.mtl", PAINT + "map_Kd ..\\maps\\flag.png\n")
        self.write("source/art/nested.gltf", triangle_gltf("data.bin", "../maps/flag.png"))
        self.write("source/art/data.bin", TRIANGLE)
        self.write("source/maps/flag.png", encoded(flag()))
        self.build(DESCRIBE_MODELS.replace(
            "arguments()", 'array{Asset}("art/quad.obj", "art/nested.gltf")'))
        shutil.rmtree(self.folder / "source")
        result = harness.run(self.folder / "game", "--headless", cwd=self.folder.parent)
        self.assertEqual((result.stdout, result.stderr), (TEXTURED + NESTED, ""))

    def test_only_what_is_used_is_linked(self) -> None:
        signs = {"bunny": struct.pack("<3f", 1.301895, 0.122622, 2.550061),
                 "teapot": struct.pack("<3f", 5.387188, 4.125, 2.7475),
                 "font": b"DejaVu Sans", "image": b"libSDL2_image", "model": b"libassimp",
                 "text": b"libfreetype", "sound": b"libSDL2_mixer"}
        for text, expected in [
                ("render < print(mesh_size(teapot), key_down(Key.A)) >", ["teapot"]),
                ("print(mesh_size(bunny), load_image(arguments()[0]).width)", ["bunny", "image"]),
                ('render < draw_text("a", vec2(0)) >', ["font", "text"]),
                ("play(sound(array(0.0)))", ["sound"])]:
            program = self.build('import "draw2d"; import "text"; import "sound";' + text)
            self.assertEqual([name for name, sign in signs.items() if sign in program], expected)
