"""A folder of assets gives the same when it is run from the disk and when it is embedded."""

import os
import shutil

from PIL import Image

import harness
from watching import Watched

QUAD = "mtllib paint.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"


class Folders(harness.TestCase):
    def fill(self, *names: str) -> None:
        for name in names:
            self.write(f"source/{name}", name)

    def dot(self, name: str, colour: str) -> None:
        Image.new("RGB", (1, 1), colour).save(self.write(f"source/{name}", ""), "PNG")

    def build(self, text: str, *options: str) -> harness.Result:
        self.write("source/main.ssc", text)
        return harness.ssc("build", "source/main.ssc", "-o", "game", *options, cwd=self.folder)

    def both_ways(self, text: str) -> harness.Result:
        """The built program runs without its source, and in another folder."""
        built = self.build(text)
        self.assertEqual((built.returncode, built.stderr), (0, ""))
        ran = harness.ssc("run", "source/main.ssc", "--headless", cwd=self.folder)
        shutil.rmtree(self.folder / "source")
        moved = harness.run(self.folder / "game", "--headless", cwd=self.folder.parent)
        self.assertEqual((moved.returncode, moved.stdout, moved.stderr),
                         (ran.returncode, ran.stdout, ran.stderr))
        return ran

    def test_a_level_names_its_images(self) -> None:
        self.write("source/data/levels/1.txt", "../art/red.png\r\n..\\art\\more\\bleu é.PNG\r\n")
        self.dot("data/art/red.png", "red")
        self.dot("data/art/more/bleu é.PNG", "blue")
        result = self.both_ways("""
            var data: AssetFolder = "data";
            for (name in lines(load_text(file_in(data, format("levels/{}.txt", 1)))))
              print(pixel(load_image(file_in(data, "levels/" + name)), 0, 0));""")
        self.assertEqual(result.stdout, "vec4(1, 0, 0, 1)\nvec4(0, 0, 1, 1)\n")

    def test_listing(self) -> None:
        self.fill("art/b.png", "art/A.PNG", "art/x/y/1\"??=%s.txt", "art/.git/config", "art/b.png~",
                  "art/Thumbs.db", "art/x/.DS_Store", "art/xpng", "elsewhere/c.png", "artist.txt")
        (self.folder / "source/art/link").symlink_to("../elsewhere")
        (self.folder / "source/empty").mkdir()
        result = self.both_ways("""
            for (name in files_in("art/")) print(name, load_text(file_in("art/", name)));
            print(files_in("art", "png"), files_in("art", ".TXT") == array(files_in("art")[3]));
            print(files_in("empty"), load_text("artist.txt"));""")
        self.assertEqual(result.stdout.splitlines(), [
            "A.PNG art/A.PNG", "b.png art/b.png", "link/c.png elsewhere/c.png",
            'x/y/1"??=%s.txt art/x/y/1"??=%s.txt', "xpng art/xpng",
            '["A.PNG", "b.png", "link/c.png"] true', "[] artist.txt"])

    def test_a_model_brings_files_from_outside_the_folder(self) -> None:
        self.write("source/models/quad.OBJ", QUAD)
        self.write("source/models/paint.mtl", "newmtl paint\nmap_Kd ../maps/red.png\n")
        self.fill("models/notes.xml")
        self.dot("maps/red.png", "red")
        result = self.both_ways("""
            for (name in files_in("models", "obj")) print(read_pixels(
              load_model(file_in("models", name)).parts[0].material.color_map));""")
        self.assertEqual(result.stdout, "[vec4(1, 0, 0, 1)]\n")

    def test_a_file_with_two_paths_is_held_once(self) -> None:
        self.write("source/art/a.txt", "only once, please")
        self.succeed(self.build('print(files_in("art"), load_text("./art/../art/a.txt"));'))
        self.assertEqual((self.folder / "game").read_bytes().count(b"only once, please"), 1)

    def test_names_that_no_build_would_hold(self) -> None:
        for name, reason in [("../b.txt", "it leads outside"), ("/b.txt", "it starts at the root"),
                             (".a.txt", "hidden files"), ("c.txt", "No such file")]:
            self.fill("art/a.txt", "art/.a.txt", "b.txt")
            result = self.both_ways(f'print(load_text(file_in("art", "{name}")));')
            self.assertRegex(result.stderr, rf"main.ssc:1:\d+: error: .*{name}.*: {reason}")

    def test_a_computed_folder_stays_on_the_disk(self) -> None:
        self.fill("art/a.txt")
        self.write("art/b.txt", "")
        self.succeed(self.build('print(files_in("art"), files_in(arguments()[0]));'))
        result = harness.run(self.folder / "game", "art", cwd=self.folder)
        self.assertEqual(result.stdout, '["a.txt"] ["b.txt"]\n')

    def check_refused(self, path: str, reason: str) -> None:
        text = f'print(count(files_in("{path}")));'
        built = self.build(text)
        self.assertFalse((self.folder / "game").exists())
        for result in built, harness.ssc("run", "source/main.ssc", cwd=self.folder):
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, rf"main.ssc:1:\d+: error: cannot list .*{reason}")

    def test_what_is_no_folder(self) -> None:
        self.fill("a.txt", "broken/a.txt", "round/a.txt")
        (self.folder / "source/broken/link").symlink_to("nowhere")
        (self.folder / "source/round/again").symlink_to(".")
        self.check_refused("missing", "missing.*No such file")
        self.check_refused("a.txt", "a.txt.*Not a directory")
        self.check_refused("broken", "broken/link.*No such file")
        self.check_refused("round", "nest more than 32 deep")

    def test_the_limit_on_files(self) -> None:
        first = self.write("source/many/0", "")
        for i in range(1, 20_001):
            os.link(first, first.with_name(str(i)))
        self.check_refused("many", "more than 20,000 files")
        first.unlink()
        self.assertEqual(self.both_ways('print(count(files_in("many")));').stdout, "20000\n")

    def test_make_sees_files_come_and_go(self) -> None:
        self.fill("art/more/a.txt")
        self.succeed(self.build('print(files_in("art"));', "--depfile", "game.d"))
        self.assertLessEqual({"source/art:", "source/art/more:", "source/art/more/a.txt:"},
                             set((self.folder / "game.d").read_text().split()))

    def test_watching_sees_files_come_and_go(self) -> None:
        self.write("art/more/a.txt", "")
        text = 'var names = files_in("art"); render < print(join(names, "+"), "|") >'
        game = self.enterContext(Watched(self.write("main.ssc", text), "--headless", "--size=8x8"))
        game.expect("more/a.txt |")
        added = self.write("art/more/b.txt", "")
        game.expect("more/a.txt+more/b.txt |")
        added.unlink()
        game.expect("more/a.txt |")
