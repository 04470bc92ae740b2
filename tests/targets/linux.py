"""A file for other people's distributions."""

import os
import re
import shutil
from pathlib import Path

import harness
from targets import GAME, Shipped

CLEAN_ROOT = ["libsdl2-2.0-0", "libgl1", "libegl1", "libgl1-mesa-dri"]


class Linux(Shipped):
    def needed(self, built: Path) -> set[str]:
        headers = self.succeed(harness.run("objdump", "-p", built))
        return set(re.findall(r"NEEDED +(lib\w+)", headers))

    def test_a_game_needs_only_sdl_and_an_old_c_library(self) -> None:
        built = self.build(GAME)
        self.assertEqual(self.needed(built), {"libc", "libm", "libSDL2"})
        versions = re.findall(r"GLIBC_2\.(\d+)", self.succeed(harness.run("objdump", "-p", built)))
        self.assertLessEqual(max(map(int, versions)), 34)

    def test_a_program_that_draws_nothing_needs_no_sdl(self) -> None:
        self.assertLessEqual(self.needed(self.build("print(sin(random()))")), {"libc", "libm"})

    def test_a_model_from_anywhere_needs_assimp_and_the_build_says_so(self) -> None:
        source = self.write("main.ssc", "print(count(load_mesh(arguments()[0]).indices))")
        result = harness.ssc("build", "--target", "linux", source, "-o", self.folder / "main")
        self.assertIn("needs assimp 5", result.stderr)
        self.assertIn("libassimp", self.needed(self.folder / "main"))
        self.assertEqual(self.succeed(self.start(self.folder / "main",
                                                 GAME.parent / "prize/prize.obj")), "6\n")

    def make_root(self) -> Path:
        """The files of those packages, and of all that they depend on."""
        listing = self.succeed(harness.run(
            "apt-cache", "depends", "--recurse", "--installed", "--important", *CLEAN_ROOT))
        packages = re.findall(r"^lib\S+|^zlib1g$", listing, re.MULTILINE)
        root = self.folder / "root"
        for name in "usr/lib", "usr/lib64", "tmp":
            (root / name).mkdir(parents=True)
        for name in "lib", "lib64":
            (root / name).symlink_to("usr/" + name)
        copied: dict[int, Path] = {}  # Mesa's drivers are all one large file
        for file in map(Path, harness.run("dpkg", "-L", *packages).stdout.splitlines()):
            copy = root / str(file).lstrip("/")
            if file.is_file() and "/doc/" not in str(file) and not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                if first := copied.get(file.stat().st_ino):
                    copy.hardlink_to(first)
                else:
                    copied[file.stat().st_ino] = Path(shutil.copy(file, copy))
        return root

    def test_a_game_runs_in_a_root_that_has_only_sdl_and_mesa(self) -> None:
        if os.geteuid() != 0 or not shutil.which("dpkg"):
            self.skipTest("a clean root needs Debian, and root's rights")
        root = self.make_root()
        self.assertEqual([file for name in ("gc", "assimp", "freetype", "SDL2_mixer")
                          for file in root.rglob(f"lib{name}[.-]*")], [])
        shutil.copy(self.build(GAME), root)
        options = ["--headless", "--frames", "2", "--size", "200x150", "--screenshot"]
        self.succeed(harness.run("chroot", root, "/game", *options, "/tmp/there.png"))
        self.succeed(harness.ssc("run", GAME, *options, self.folder / "here.png", target="",
                                 env={"XDG_DATA_HOME": str(self.folder / "data")}))
        self.assert_same_picture(root / "tmp/there.png", self.folder / "here.png", 0, 0)
