"""Installs from a `meson dist` archive, deletes the sources, moves the prefix, and uses it."""

import shutil
import tarfile
from pathlib import Path

import harness

SLOW = 900
TRIANGLE = """
var corners = array(vec2(-1, -1), vec2(3, -1), vec2(-1, 3));
render <
  vertex < gl_Position = vec4(corners, 0, 1); fragment < gl_FragColor = vec4(0, 1, 0, 1) > >;
  draw_mesh(array(0, 1, 2), 3)
>
"""


class Install(harness.TestCase):
    def archive(self) -> Path:
        """The working tree, as `meson dist` would pack it once it is committed."""
        checkout = self.folder / "checkout"
        listing = harness.run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard",
                              cwd=harness.ROOT)
        if listing.returncode != 0:
            self.skipTest("`meson dist` needs a git checkout")
        for name in listing.stdout.split("\0"):
            if (harness.ROOT / name).is_file():
                (checkout / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(harness.ROOT / name, checkout / name)
        for command in ("git init -q", "git add -A",
                        "git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false"
                        " commit -qm test",
                        "meson setup build", "meson dist -C build --no-tests --formats gztar"):
            self.succeed(harness.run(*command.split(), cwd=checkout, timeout=SLOW))
        return next(checkout.glob("build/meson-dist/*.tar.gz"))

    def install(self) -> Path:
        with tarfile.open(self.archive()) as archive:
            archive.extractall(self.folder / "unpacked")
        source = next((self.folder / "unpacked").iterdir())
        first = self.folder / "first"
        self.succeed(harness.run("meson", "setup", "build", f"--prefix={first}", "-Doptimization=0",
                                 "-Dtests=disabled", cwd=source, timeout=SLOW))
        self.succeed(harness.run("meson", "install", "-C", "build", cwd=source, timeout=SLOW))
        shutil.rmtree(self.folder / "checkout")
        shutil.rmtree(self.folder / "unpacked")
        return first.rename(self.folder / "moved préfix")

    def check_pkg_config(self, prefix: Path, work: Path) -> None:
        (self.folder / "plain").symlink_to(prefix)  # pkg-config cannot escape every character
        found = {"PKG_CONFIG_PATH": str(next((self.folder / "plain").glob("**/ssc.pc")).parent)}
        flags = self.succeed(harness.run("pkg-config", "--cflags", "--libs", "ssc", env=found))
        ssc = self.succeed(harness.run("pkg-config", "--variable=ssc", "ssc", env=found)).strip()
        self.succeed(harness.run(ssc, "emit", "hello.ssc", "-o", ".", cwd=work))
        self.succeed(harness.run("cc", "hello.c", *flags.split(), "-o", "by-hand", cwd=work))
        self.assertEqual(self.succeed(harness.run(work / "by-hand")), "42\n")

    def check_embedding(self) -> None:
        """samples/embed builds from its own Meson file, and again when an import changes."""
        found = {"PKG_CONFIG_PATH": str(next((self.folder / "plain").glob("**/ssc.pc")).parent)}
        sample = shutil.copytree(harness.ROOT / "samples" / "embed", self.folder / "embed")
        self.succeed(harness.run("meson", "setup", "build", "--werror", cwd=sample, env=found))
        self.succeed(harness.run("ninja", "-C", "build", cwd=sample))
        self.succeed(harness.run(sample / "build" / "embed", "3",
                                 env={"SDL_VIDEODRIVER": "offscreen"}))
        self.write("embed/hop.ssc", "def hop(time: Float) 0.0;")
        rebuilt = self.succeed(harness.run("ninja", "-C", "build", cwd=sample))
        self.assertIn("Generating herd", rebuilt)
        self.assertNotIn("Generating sky", rebuilt)

    def test_from_archive(self) -> None:
        prefix = self.install()
        work = self.write("work/hello.ssc", "6 * 7").parent
        self.write("work/triangle.ssc", TRIANGLE)
        ssc = work / "link-to-ssc"
        ssc.symlink_to(prefix / "bin" / "ssc")
        self.assertEqual(self.succeed(harness.run(ssc, "run", "hello.ssc", cwd=work)), "42\n")
        self.succeed(harness.run(ssc, "build", "triangle.ssc", "-o", "../triangle", cwd=work))
        self.check_pkg_config(prefix, work)
        self.check_embedding()

        shutil.rmtree(prefix)
        shutil.rmtree(work)
        self.succeed(harness.run("./triangle", "--headless", "--frames", "1", "--screenshot",
                                 "out.png", cwd=self.folder))
        picture = harness.load_picture(self.folder / "out.png")
        self.assertEqual(picture.getpixel((9, 9)), (0, 255, 0))
