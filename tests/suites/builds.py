"""The C compiler and the cache: never stale, and sound when the machine is not."""

import os
import signal
import subprocess
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import harness

CALLS_C = 'extern header "./value.h"; extern source "./value.c"; extern def value(): Int; value()'


class Builds(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.cache = self.folder / "cache" / "ssc"
        self.temporary = self.folder / "my tmp"
        self.temporary.mkdir()
        self.env = {"XDG_CACHE_HOME": str(self.cache.parent), "TMPDIR": str(self.temporary)}
        self.use_compiler('echo >> calls; exec cc "$@"')
        self.write("main.ssc", "6 * 7")

    def use_compiler(self, script: str) -> None:
        compiler = self.write("my cc", f"#!/bin/sh\n{script}\n")
        compiler.chmod(0o755)
        self.env["CC"] = f"sh '{compiler}'"

    def try_run(self, **env: str) -> harness.Result:
        return harness.ssc("run", "main.ssc", cwd=self.folder, env=self.env | env)

    def output(self, **env: str) -> str:
        return self.succeed(self.try_run(**env)).strip()

    def compiler_calls(self) -> int:
        return len((self.folder / "calls").read_text())

    def write_c_program(self) -> None:
        self.write("main.ssc", CALLS_C)
        self.write("value.h", "int value(void);")
        self.write("inner $ #.h", "#ifndef N\n#define N 1\n#endif\n")
        self.write("value.c", '#include "inner $ #.h"\nint value(void) { return N; }')
        time.sleep(0.02)  # a build is not kept if a file changed in the tick in which it began

    def test_unchanged_run_is_not_built_again(self) -> None:
        self.assertEqual([self.output(), self.compiler_calls()], ["42", 2])  # to compile, to link
        self.assertEqual([self.output(), self.compiler_calls()], ["42", 2])
        self.assertEqual(os.listdir(self.temporary), [])
        self.assertEqual(self.cache.stat().st_mode & 0o777, 0o700)

    def test_import_counts(self) -> None:
        self.write("main.ssc", 'import "./n.ssc"; n')
        for number in "12":
            self.write("n.ssc", f"var n = {number};")
            self.assertEqual(self.output(), number)

    def test_c_header_counts_even_with_its_old_size_and_time(self) -> None:
        self.write_c_program()
        self.assertEqual(self.output(), "1")
        calls = self.compiler_calls()
        self.assertEqual([self.output(), self.compiler_calls()], ["1", calls])
        header = self.folder / "inner $ #.h"
        before = header.stat()
        header.write_text(header.read_text().replace("1", "2"))
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertEqual(self.output(), "2")
        self.write("value.c", "int value(void) { return 3; }")
        self.assertEqual(self.output(), "3")

    def test_flags_count(self) -> None:
        self.write_c_program()
        self.assertEqual([self.output(), self.output(CFLAGS="-DN='2 + 3'")], ["1", "5"])
        self.assertEqual(self.output(CFLAGS=r"""-DN="'\n' + sizeof \"\"" """), "11")

    def test_static_library_counts(self) -> None:
        self.write("main.ssc", "extern def value(): Int; value()")
        for number in "12":
            self.write("v.c", f"int value(void) {{ return {number}; }}")
            for line in ("cc -c v.c", "ar rcs libv.a v.o"):
                self.succeed(harness.run(*line.split(), cwd=self.folder))
            self.assertEqual(self.output(LDFLAGS="-L. -lv"), number)

    def test_compiler_counts(self) -> None:
        self.output()
        self.use_compiler('echo "a new version" >&2; exit 1')
        self.assertIn("a new version", self.try_run().stderr)

    def test_edit_during_the_build_counts(self) -> None:
        self.write_c_program()
        self.use_compiler('cc "$@" && sed -i s/1/2/ inner*.h')
        self.assertEqual([self.output(), self.output()], ["1", "2"])

    def test_damaged_entry_is_built_again(self) -> None:
        self.output()
        for is_emptied in (False, True):
            for entry in self.cache.iterdir():
                os.truncate(entry, 0 if is_emptied else entry.stat().st_size - 9)
            self.assertEqual(self.output(), "42")

    def test_cache_is_bounded(self) -> None:
        self.cache.mkdir(mode=0o700, parents=True)
        for age, name in enumerate(("recent", "older", "oldest")):
            path = self.write(f"cache/ssc/{name}-{age:016x}", "")
            os.truncate(path, 100 << 20)
            os.utime(path, (1000 - age, 1000 - age))
        os.utime(self.write("cache/ssc/someones-file", ""), (1, 1))
        self.output()
        self.assertEqual(sorted(name.split("-")[0] for name in os.listdir(self.cache)),
                         ["main", "main", "older", "recent", "someones"])

    def test_cache_that_others_can_write_is_not_used(self) -> None:
        self.cache.mkdir(parents=True)
        self.cache.chmod(0o777)
        self.assertEqual([self.output(), os.listdir(self.cache)], ["42", []])

    def test_unwritable_cache(self) -> None:
        self.assertEqual(self.output(XDG_CACHE_HOME=str(self.write("a file", ""))), "42")

    def test_missing_compiler(self) -> None:
        result = self.try_run(CC="./absent-cc")
        self.assertEqual(result.returncode, 1)
        self.assertIn("cannot run the C compiler `./absent-cc`", result.stderr)

    def test_compiler_out_of_space(self) -> None:
        for blocks in 1, 8:
            self.use_compiler(f'trap "" XFSZ; ulimit -f {blocks}; exec cc "$@"')
            result = self.try_run()
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, "File too large|No space left")
            self.assertEqual(os.listdir(self.temporary), [])
            if blocks == 1:  # with more, the object may be whole
                self.assertEqual(os.listdir(self.cache), [])

    def test_interrupt_leaves_nothing(self) -> None:
        self.use_compiler("echo $$ > pid.new; mv pid.new pid; exec sleep 100")
        pid = self.folder / "pid"
        command = ["env", "--default-signal", str(harness.SSC), "build", "main.ssc", "-o", "out"]
        for number in (signal.SIGINT, signal.SIGTERM):
            with subprocess.Popen(command, cwd=self.folder,
                                  env=harness.environment(self.env)) as build:
                while not pid.exists() and build.poll() is None:
                    time.sleep(0.01)
                build.send_signal(number)
                self.assertEqual(build.wait(30), -number)
            self.assertFalse(Path("/proc", pid.read_text().strip()).exists())
            self.assertEqual(os.listdir(self.temporary), [])
            self.assertFalse((self.folder / "out").exists())
            pid.unlink()

    def test_twenty_at_once(self) -> None:
        with ThreadPoolExecutor(20) as pool:
            self.assertEqual(list(pool.map(lambda _: self.output(), range(20))), ["42"] * 20)
        self.assertEqual(len(os.listdir(self.cache)), 2)  # an object and an executable
        self.assertEqual(os.listdir(self.temporary), [])


class Externs(harness.TestCase):
    def assert_error(self, source: str, line: int, message: str) -> str:
        result = self.run_source(source)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, rf"^main\.ssc:{line}:\d+: error: .*{message}")
        return result.stderr

    def test_the_zlib_sample(self) -> None:
        text = "né " * 1000
        lines = self.succeed(harness.ssc("run", harness.ROOT / "samples" / "c_library.ssc",
                                         self.write("text", text))).splitlines()
        self.assertIn(f": 4000 bytes, CRC-32 {zlib.crc32(text.encode()):08x}", lines[0])
        self.assertRegex(lines[3], r"^level 9: +\d\d bytes")

    def test_package(self) -> None:
        source = """extern header "zlib.h"; extern package "zlib";
            extern def crc32(crc: UInt64, data: String, size: UInt32): UInt64;
            crc32(0, "123456789", 9)"""
        self.assertEqual(self.succeed(self.run_source(source)), f"{0xcbf43926}\n")

    def test_files_are_found_beside_their_source(self) -> None:
        self.write("a folder/main.ssc", CALLS_C)
        self.write("a folder/value.h", "int value(void);")
        self.write("a folder/value.c", '#include "value.h"\nint value(void) { return 7; }')
        for path in ("a folder/main.ssc", self.folder / "a folder/main.ssc"):
            self.assertEqual(self.succeed(harness.ssc("run", path, cwd=self.folder)), "7\n")

    def test_a_header_in_a_folder_that_c_cannot_quote(self) -> None:
        for folder, output in (('say "??', "7\n"), ("what??", "7\n"), ('"a" > b', "")):
            self.write(f"{folder}/value.h", "static int value(void) { return 7; }")
            main = self.write(f"{folder}/main.ssc",
                              'extern header "./value.h"; extern def value(): Int; value()')
            result = harness.ssc("run", main)
            self.assertEqual(result.stdout, output, result.stderr)
        self.assertIn("1:15: error: C cannot name this file's folder", result.stderr)

    def test_missing_things(self) -> None:
        self.assert_error('\nextern package "absent"; 1', 2, "cannot find the C package `absent`")
        self.assert_error('\nextern source "./absent.c"; 1', 2, "cannot read .*absent.c")
        self.assert_error('\nextern header "./absent.h"; 1', 2, "cannot read .*absent.h")
        self.assert_error('\nextern header "absent.h"; 1', 2, "absent.h")
        self.assert_error("\nextern def absent(): Int;\nabsent()", 2, "defines `absent`")

    def test_declaration_that_the_header_contradicts(self) -> None:
        self.assert_error('extern header "stdlib.h";\nextern def abs(a: Int, b: Int): Int;\n'
                          "abs(1, 2)", 2, "too many arguments")

    def test_faulty_c(self) -> None:
        self.write("bad.h", "\n\nint f(void) { return x; }")
        self.assert_error('\nextern header "./bad.h"; 1', 2, "bad.h:3:")
        self.write("bad.c", '#include "bad.h"')
        self.assertIn("bad.h:3:", self.assert_error('\nextern source "./bad.c"; 1', 2, "compile"))
