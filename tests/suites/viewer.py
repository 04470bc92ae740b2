"""The viewer sample, on the models of Debian's assimp-testmodels and glmark2-data."""

from pathlib import Path

from PIL import ImageChops

import harness

VIEWER = harness.ROOT / "samples" / "viewer.ssc"
ASSIMP, GLMARK = Path("/usr/share/assimp/models"), Path("/usr/share/glmark2/models")
EXTENSIONS = {".obj", ".gltf", ".glb", ".ply", ".stl"}

# Made to be faulty. They may be refused or shown, but must not crash.
FAULTY_FOLDERS = {"IncorrectVertexArrays", "IndexOutOfRange", "MissingBin", "RecursiveNodes",
                  "SchemaFailures", "TestNoRootNode", "issue_3269", "wrongTypes",
                  "BoxWithInfinites-glTF-Binary"}
UNSHOWABLE = {
    "OBJ/number_formats.obj",  # its one triangle has no area
    "PLY/pond.0.ply",  # 69 bytes shorter than its header says, which garbles the rest
    "glTF/BoxTextured-glTF-Binary/BoxTextured.glb",  # assimp 5.2 has no reader for it
}


class Viewer(harness.TestCase):
    def test_picture(self) -> None:
        events = self.write("events.txt",
                            "0 move 90 60\n0 mouse Left down\n0 move 120 70\n0 wheel 2\n")
        self.assert_draws(VIEWER, harness.TESTS / "samples" / "viewer.png", "--size", "256x144",
                          "--input", events)

    def show(self, model: Path) -> tuple[harness.Result, Path]:
        picture = self.folder / "shown.png"
        return harness.ssc("run", VIEWER, model, "--headless", "--frames", "1", "--size", "120x120",
                           "--screenshot", picture), picture

    def check(self, models: list[Path], package: str) -> None:
        if not models:
            self.skipTest(f"Debian's {package} is not installed")
        below_title = (0, 26, 120, 120)
        nothing = self.write("nothing.obj", "v 0 0 0\nv 0 0 0\nv 0 0 0\nf 1 2 3\n")
        empty = harness.load_picture(self.show(nothing)[1]).crop(below_title)
        for model in models:
            with self.subTest(model=str(model)):
                result, picture = self.show(model)
                if model.parent.name in FAULTY_FOLDERS or any(map(model.match, UNSHOWABLE)):
                    self.assertEqual(result.returncode,
                                     int("cannot load the model" in result.stderr))
                    continue
                self.succeed(result)
                shown = harness.load_picture(picture).crop(below_title)
                self.assertIsNotNone(ImageChops.difference(shown, empty).getbbox())

    def check_folders(self, *folders: str) -> None:
        self.check([path for folder in folders for path in sorted((ASSIMP / folder).rglob("*"))
                    if path.suffix.lower() in EXTENSIONS], "assimp-testmodels")

    def test_obj_ply_and_stl(self) -> None:
        self.check_folders("OBJ", "PLY", "STL")

    def test_gltf(self) -> None:
        self.check_folders("glTF", "glTF2")

    def test_glmark2(self) -> None:
        self.check(sorted(GLMARK.glob("*")), "glmark2-data")
