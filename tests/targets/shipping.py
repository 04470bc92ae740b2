"""What holds for a built file on every target, once its source and assets are gone."""

import shutil
import uuid
from pathlib import Path

from PIL import Image

import harness
from harness import TARGET
from targets import GAME, Shipped

MODELS = Path("/usr/share/assimp/models")

DESCRIBE = """import "sound";
var data: AssetFolder = "däta";
for (name in files_in(data)) (
  var file = file_in(data, name);
  if (starts_with(name, "art/")) (
    var image = load_image(file);
    print(name, image.width, image.height, image.pixels[0], image.pixels[5]);
  );
  if (starts_with(name, "models/") && !ends_with(name, ".png") && !ends_with(name, ".bin"))
    for (part in load_model(file).parts)
      print(name, count(part.mesh.indices), part.mesh.positions[1], part.material.color,
            texture_size(part.material.color_map));
  if (starts_with(name, "sounds/")) print(name, round(100 * duration(load_sound(file))));
  if (ends_with(name, ".txt")) print(name, lines(load_text(file)));
)"""


class Shipping(Shipped):
    def write_assets(self) -> Path:
        data = self.write("däta/level 1.txt", "\ufefforc\r\né\r\n".encode("utf-16-le")).parent
        picture = Image.new("RGBA", (3, 2), (10, 200, 30, 128))
        picture.putpixel((2, 1), (255, 0, 0, 255))
        (data / "art").mkdir()
        for name in "a.png", "B.PNG", "c.tga", "d.webp", "e.tif":
            picture.save(data / "art" / name, lossless=True)
        for name in "f.bmp", "g.gif":
            picture.convert("RGB").save(data / "art" / name)
        Image.new("RGB", (8, 8), (128, 128, 128)).save(data / "art" / "h.jpg")
        shutil.copytree(harness.TESTS / "sounds", data / "sounds")
        shutil.copytree(MODELS / "glTF2/BoxTextured-glTF", data / "models")
        for name in "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", "FBX/box.fbx", "PLY/cube.ply":
            shutil.copy(MODELS / name, data / "models")
        return data

    def test_assets_named_by_data_are_what_they_are_here(self) -> None:
        data = self.write_assets()
        built = self.build(DESCRIBE)
        here = self.succeed(harness.ssc("run", "main.ssc", "--headless", cwd=self.folder,
                                        target=""))
        self.assertIn('level 1.txt ["orc", "é"]', here)
        self.assertEqual(here.count("\n"), 15)
        shutil.rmtree(data)
        self.assertEqual(self.succeed(self.start(built)), here)

    def test_a_game_plays_as_it_does_here_and_keeps_its_score(self) -> None:
        shutil.copytree(GAME.parent / "prize", self.folder / "source/game/prize")
        shutil.copytree(harness.TESTS / "sounds", self.folder / "source/sounds")
        source = self.write("source/game/game.ssc",
                            GAME.read_text("utf-8").replace("ssc-test", f"ssc-test/{uuid.uuid4()}"))
        built = self.build(source)
        options: list[harness.Word] = [
            "--input", self.write("events", "1 key D down\n30 key D up\n31 touch 0 60 120\n"),
            "--frames", "33", "--size", "200x150", "--screenshot"]
        self.succeed(harness.ssc("run", source, "--headless", *options, self.folder / "here.png",
                                 env={"XDG_DATA_HOME": str(self.folder / "here")}, target=""))
        shutil.rmtree(self.folder / "source")
        self.assertEqual(self.succeed(self.start(built, *options, self.folder / "there.png")),
                         "best 0\nsize 200 150\nscore 1\nclick vec2(60, 120)\n")
        self.assert_same_picture(self.folder / "there.png", self.folder / "here.png",
                                 *harness.TARGET_TOLERANCES[TARGET])
        self.assertRegex(self.succeed(self.start(built, "--frames", "1")), "^best 1\n")

    def test_words_files_and_numbers_are_as_they_are_here(self) -> None:
        built = self.build("""print(arguments());
            var path = arguments()[0];
            write_file(path, "a\\nlong line\\n");
            write_file(path, "é\\n");
            print(read_file(path), read_file("absent"), upper("straße éж"), lower("ÉЖ"));
            print(1e21, 0.1 + 0.2, 5e-324, parse_float("1.5e3"), format("{:.2}", 2.675), sqrt(-1));
            exit(7)""")
        result = self.start(built, "日本 語.txt", "*", 'a "b" \\', "", "😀")
        self.assertEqual((result.returncode, result.stderr), (7, ""))
        self.assertEqual((built.parent / "日本 語.txt").read_bytes(), "é\n".encode())
        self.assertEqual({file.name for file in built.parent.iterdir() if file.is_file()},
                         {built.name, "日本 語.txt"})
        self.assertEqual(result.stdout, harness.ssc(
            "run", "main.ssc", "日本 語.txt", "*", 'a "b" \\', "", "😀", cwd=self.folder,
            target="").stdout)

    def test_names_and_strings_stay_text(self) -> None:
        text = "</script><!-- @SCRIPT@ @PROGRAM@"
        source = self.write("a é/<b>&'@PROGRAM@ $x.SSC", f'\ufeffprint("{text}");\r\n')
        self.assertEqual(self.succeed(harness.ssc("run", source)), text + "\n")

    def test_it_prints_the_notices_of_what_it_holds(self) -> None:
        plain = self.succeed(self.start(self.build("1"), "--notices"))
        game = self.succeed(self.start(self.build(GAME), "--notices"))
        self.assertIn("Boehm", plain)
        for name in "FreeType", "Bitstream":
            self.assertIn(name, game)
            self.assertNotIn(name, plain)

    def test_a_target_that_is_not_set_up_names_the_command(self) -> None:
        result = harness.ssc("build", "--target", TARGET, self.write("main.ssc", "1"), "-o",
                             self.folder / "out", env={"SSC_KITS": str(self.folder / "none")})
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"ssc setup {TARGET}\n", result.stderr)
        self.assertFalse((self.folder / "out").exists())

    def test_a_build_replaces_only_its_own_kind(self) -> None:
        built = self.build("1")
        command = ["build", "--target", TARGET, str(self.folder / "main.ssc"), "-o", str(built)]
        self.succeed(harness.ssc(*command))
        built.write_text("<!DOCTYPE html><title>Mine</title>")
        self.assertEqual(harness.ssc(*command).returncode, 1)
        self.assertEqual(built.read_text(), "<!DOCTYPE html><title>Mine</title>")

    @harness.not_on("linux", "it has this machine's packages")
    def test_a_package_is_refused_at_its_place(self) -> None:
        result = self.run_source('1;\nextern package "zlib";')
        self.assertRegex(result.stderr, r"^main.ssc:2:\d+: error: .* cannot use this machine's C")

    @harness.not_on("linux", "it links assimp")
    def test_a_model_that_is_not_held_is_a_warning_and_then_a_fault(self) -> None:
        result = self.run_source("\nload_model(arguments()[0])", MODELS / "PLY/cube.ply")
        self.assertRegex(result.stderr,
                         r"^main.ssc:2:\d+: warning: .*\nmain.ssc:2:1: error: .* that it holds")
