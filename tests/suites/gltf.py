"""Rules of the glTF 2.0 specification that assimp 5.2 leaves to its caller, or gets wrong."""

import base64
import json
import struct
from collections.abc import Sequence
from typing import Any

import harness
from suites.assets import encoded, flag

Json = dict[str, Any]
COMPONENTS = {"B": 5121, "H": 5123, "f": 5126}
CORNERS = [0, 0, 0, 1, 0, 0, 0, 1, 0]


def uri(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def gltf(materials: Sequence[Json] = ({},), samplers: Sequence[Json] = ({},),
         **given: tuple[str, Sequence[float]]) -> Json:
    """A mesh once for each material, with a texture of one image for each sampler.

    An attribute, or `indices`, is given as one element's `struct` format and all the numbers.
    """
    data, views, accessors, places = b"", list[Json](), list[Json](), dict[str, int]()
    for name, (form, numbers) in {"POSITION": ("fff", CORNERS), **given}.items():
        stride = struct.calcsize(form) if name == "indices" else (struct.calcsize(form) + 3) & ~3
        own = b"".join(struct.pack(form, *numbers[i:i + len(form)]).ljust(stride, b"\0")
                       for i in range(0, len(numbers), len(form)))
        places[name] = len(views)
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(own),
                      **({} if name == "indices" else {"byteStride": stride})})
        accessors.append({"bufferView": places[name], "componentType": COMPONENTS[form[0]],
                          "normalized": form[0] != "f" and name != "indices",
                          "count": len(numbers) // len(form),
                          "type": "SCALAR" if len(form) == 1 else f"VEC{len(form)}"})
        data += own
    indices = {"indices": places.pop("indices")} if "indices" in places else {}
    return {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": places, "material": i, **indices}
                                       for i in range(len(materials))]}],
            "materials": materials, "samplers": samplers,
            "textures": [{"source": 0, "sampler": i} for i in range(len(samplers))],
            "images": [{"uri": uri("image/png", encoded(flag()))}],
            "accessors": accessors, "bufferViews": views,
            "buffers": [{"uri": uri("application/octet-stream", data), "byteLength": len(data)}]}


def glb(model: Json) -> bytes:
    data = base64.b64decode(model["buffers"][0]["uri"].split(",")[1])
    text = json.dumps({**model, "buffers": [{"byteLength": len(data)}]}).encode()
    chunks = b"".join(struct.pack("<I4s", len(chunk), kind) + chunk for kind, chunk in
                      [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN", data)])
    return struct.pack("<4s2I", b"glTF", 2, 12 + len(chunks)) + chunks


def textured(index: int) -> Json:
    return {"pbrMetallicRoughness": {"baseColorTexture": {"index": index}}}


class Gltf(harness.TestCase):
    def run_on_parts(self, code: str, *models: Json | bytes) -> harness.Result:
        paths = [self.write(f"{i}.glb", model) if isinstance(model, bytes) else
                 self.write(f"{i}.gltf", json.dumps(model)) for i, model in enumerate(models)]
        return self.run_source(
            f"for (path in arguments()) for (part in load_model(path).parts) ({code})", *paths,
            "--headless", "--size", "1x1")

    def describe(self, values: str, *models: Json | bytes) -> list[str]:
        return self.succeed(self.run_on_parts(f"print({values})", *models)).splitlines()

    def test_colours_without_alpha_are_opaque(self) -> None:
        self.assertEqual(self.describe(
            "part.mesh.colors[0]", gltf(COLOR_0=("fff", [1, 0, 1] * 3)),
            gltf(COLOR_0=("BBB", [255, 0, 255] * 3)),
            gltf(COLOR_0=("ffff", [1, 0, 1, 0] + [1] * 8))),
            ["vec4(1, 0, 1, 1)", "vec4(1, 0, 1, 1)", "vec4(1, 0, 1, 0)"])

    def test_texture_coordinates_may_be_whole_numbers(self) -> None:
        models = [gltf(TEXCOORD_0=(form, [0, 0, one, fifth, fifth, one])) for form, one, fifth in
                  [("ff", 1, 0.2), ("BB", 255, 51), ("HH", 65535, 13107)]]
        self.assertEqual(self.describe("part.mesh.texcoords", *models, glb(models[2])),
                         ["[vec2(0, 1), vec2(1, 0.8), vec2(0.2, 0)]"] * 4)

    def test_a_mesh_without_normals_is_flat(self) -> None:
        fold = gltf(POSITION=("fff", CORNERS + [0, 0, 1]), indices=("H", [0, 1, 2, 0, 2, 3]))
        self.assertEqual(self.describe("map(part.mesh.indices, fun (i) -> part.mesh.normals[i].z)",
                                       fold), ["[1, 1, 1, 0, 0, 0]"])

    def test_only_blend_and_mask_heed_alpha(self) -> None:
        half = {"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]}}
        model = gltf([half, {**half, "alphaMode": "BLEND"}, {**half, "alphaMode": "MASK"}])
        self.assertEqual(self.describe(
            "part.material.color.w, part.material.transparent, part.material.alpha_cutoff", model),
            ["1 false 0", "0.5 true 0", "0.5 false 0.5"])

    def test_specular_glossiness_is_no_white_metal(self) -> None:
        name = "KHR_materials_pbrSpecularGlossiness"
        model = gltf([{"extensions": {name: {"diffuseFactor": [1, 0, 0, 1],
                                             "glossinessFactor": 0.25}}}])
        self.assertEqual(self.describe(
            "part.material.color, part.material.metallic, part.material.roughness",
            {**model, "extensionsUsed": [name], "extensionsRequired": [name]}),
            ["vec4(1, 0, 0, 1) 0 0.75"])

    def test_each_map_has_its_own_sampler(self) -> None:
        nearest, clamp = {"magFilter": 9728}, 33071
        samplers = [nearest, {**nearest, "wrapS": clamp, "wrapT": clamp},
                    {**nearest, "wrapS": clamp}, {**nearest, "wrapT": clamp}]
        model = gltf([{**textured(i), "emissiveTexture": {"index": 0}} for i in range(4)], samplers)
        blue, red, white = "0, 0, 1", "1, 0, 0", "1, 1, 1"
        result = self.run_on_parts("""
            for (map in array(part.material.color_map, part.material.emissive_map)) (
              vertex <
                gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1, 0, 1);
                fragment < gl_FragColor = textureLod(map, vec2(1.3, 1.4), 0) >
              >;
              draw_overlay(3);
              print(read_pixel(0, 0).xyz);
            )""", model)
        self.assertEqual(self.succeed(result).splitlines(), [
            f"vec3({color})" for own in (blue, white, red, red) for color in (own, blue)])

    def test_a_skin_may_lack_its_matrices_or_weights(self) -> None:
        nodes = [{"mesh": 0, "name": "skin", "skin": 0}, {"name": 'a "skin": b'}]
        joints, weights = ("HHHH", [0] * 12), ("ffff", [1, 0, 0, 0] * 3)
        models = [{**mesh, "nodes": nodes, "scenes": [{"nodes": [0, 1]}],
                   "skins": [{"joints": [1]}]}
                  for mesh in (gltf(JOINTS_0=joints, WEIGHTS_0=weights), gltf(JOINTS_0=joints),
                               gltf())]
        self.assertEqual(
            self.describe("part.name, part.mesh.positions[1]", *models, *map(glb, models)),
            ["skin vec3(1, 0, 0)"] * 6)

    def test_a_required_extension_that_is_not_read_is_refused(self) -> None:
        model = {**gltf(), "extensionsRequired": ["KHR_mesh_quantization"]}
        for saved in (model, glb(model)):
            self.assertIn("it needs the extension KHR_mesh_quantization",
                          self.run_on_parts("print(part.name)", saved).stderr)
