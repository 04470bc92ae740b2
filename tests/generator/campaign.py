"""Builds and runs generated programs many to an executable, finds the ones that fail, and shrinks
them."""

import itertools
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from generator.case import Case, Family, Printed, source
from generator.reals import Real
from harness import SSC, Changes, Word, es_with, run

# Those turned off are about what the source itself says, such as `x == x`.
WARNINGS = "-Wall -Wextra -Wpedantic -Werror -Wno-tautological-compare"
GCC_WARNINGS = f"{WARNINGS} -Wno-bool-compare -Wno-type-limits"
SANITIZERS = "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
PRINTING_ERROR = 2.0 ** -23  # a 32-bit float prints in the shortest form that reads back

# The environment that chooses each. Softpipe interprets shaders, so it starts five times as fast.
DRIVERS: dict[str, dict[str, str]] = {
    "softpipe": {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "softpipe",
                 "DRAW_USE_LLVM": "false"},
    "llvmpipe": {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"},
    "system": {},
}

# Each executable is run both ways. Programs add up their values by blending floats.
APIS: dict[str, Changes] = {"": {}, " on OpenGL ES": es_with("EXT_float_blend")}


class Setting(NamedTuple):
    name: str
    literal: bool
    cc: str
    cflags: str
    ldflags: str = ""
    driver: str = "softpipe"
    joining: str = "always"  # or by cost, which is seldom for pictures this small
    target: str = ""  # that it is shipped to, whose compiler and driver it then has

    def trusted(self) -> "Setting":
        """Softpipe gives wrong values of its own: it uses one vertex's index for the stores of
        four, and may read a buffer texture's old contents."""
        return self._replace(driver="llvmpipe") if self.driver == "softpipe" else self


LITERAL = Setting("literal", True, "gcc", f"-O0 {GCC_WARNINGS}")
PLACED = Setting("placed", False, "gcc", f"-O0 {GCC_WARNINGS}")
OPTIMIZED = Setting("gcc-O2", False, "gcc", f"-O2 {GCC_WARNINGS}", driver="llvmpipe",
                    joining="")
CLANG = Setting("clang", False, "clang", f"-O1 {WARNINGS} -Wno-self-assign", driver="llvmpipe")
SANITIZED = Setting("sanitized", False, "gcc", f"-O0 {SANITIZERS}", SANITIZERS)
WEB = Setting("web", False, "", "-O1", driver="system", target="web")
SETTINGS = {setting.name: setting
            for setting in (LITERAL, PLACED, OPTIMIZED, CLANG, SANITIZED, WEB)}


class Fault(NamedTuple):
    kind: str  # stays the same while a program is shrunk
    detail: str


class Broken(Exception):
    """The executable as a whole did not build or run."""

    def __init__(self, step: str, message: str) -> None:
        complaint = re.search(r"\[-W.*\]|(?:error|ERROR): (?!the C compiler).*", message)
        gist = re.sub(r"[`‘'].*[`’']|\d+", "…", complaint[0] if complaint else "")
        self.fault = Fault(f"{step} {gist}".strip(), message[:2000])


def step(name: str, setting: Setting, folder: str, *command: Word, api: str = "") -> str:
    changes: Changes = {
        "CC": setting.cc, "CFLAGS": setting.cflags, "LDFLAGS": setting.ldflags,
        "XDG_CACHE_HOME": folder, "MESA_SHADER_CACHE_DISABLE": "true",
        "SSC_JOIN": setting.joining, **DRIVERS[setting.driver], **APIS[api]}
    try:
        result = run(*command, env=changes, timeout=600)
    except (AssertionError, subprocess.TimeoutExpired) as error:
        raise Broken(name + api, str(error)) from error
    if result.returncode != 0:
        raise Broken(name + api, f"exit status {result.returncode}\n{result.stderr}")
    return result.stdout


def parsed(output: str) -> dict[int, Printed]:
    printed: dict[int, Printed] = defaultdict(dict)
    for seed, label, *numbers in map(str.split, output.splitlines()):
        printed[int(seed)][label] = [float(number) for number in numbers]
    return printed


def printed_by(family: Family, cases: Sequence[Case],
               setting: Setting) -> dict[str, dict[int, Printed]]:
    """By the way in which they ran, and then by seed."""
    with tempfile.TemporaryDirectory(prefix="ssc-generated-") as folder:
        main, executable = Path(folder, "main.ssc"), Path(folder, "main")
        main.write_text(source(family, cases))
        flags = ["-O0"] if setting.literal else []
        options = ["--headless", "--size=8x8", f"--frames={family.frames_for(cases)}"]
        on_cpu = [*options, "--compute=cpu"]
        options += ["--compute=gpu"] * (family.computes and not setting.literal)
        if setting.target:
            return {"": parsed(step("run", setting, folder, SSC, "run", "--target", setting.target,
                                    *flags, main, *options))}
        step("build", setting, folder, SSC, "build", *flags, main, "-o", executable)
        printed = {api: parsed(step("run", setting, folder, executable, *options, api=api))
                   for api in APIS}
        if family.computes and not setting.literal:
            printed[" on the CPU"] = parsed(step("CPU run", setting, folder, executable, *on_cpu))
        return printed


def within_rounding(reference: Printed, tolerance: float) -> dict[str, list[Real]]:
    return {label: [Real(number, tolerance * (1 + abs(number))) for number in numbers]
            for label, numbers in reference.items()}


def difference(expected: dict[str, list[Real]], printed: Printed) -> Fault | None:
    for label, wanted in expected.items():
        stage, numbers = label.rstrip("0123456789"), printed.get(label, [])
        if len(numbers) != len(wanted):
            return Fault(f"missing {stage}", f"{label} has {len(numbers)} numbers")
        for index, (number, (value, error)) in enumerate(zip(numbers, wanted)):
            if not abs(number - value) <= error + abs(value) * PRINTING_ERROR:
                return Fault(f"wrong {stage}",
                             f"number {index} of {label} is {number}, not {value} ± {error:.2g}")
    return None


def suspects_in(family: Family, cases: Sequence[Case], setting: Setting) -> dict[int, Fault]:
    """By seed. An executable that fails as a whole is halved until the cases to blame are alone."""
    try:
        printed = printed_by(family, cases, setting)
        literal = (setting._replace(literal=True) if setting.target
                   else LITERAL._replace(driver=setting.driver))
        reference = {} if family.has_oracle else printed_by(family, cases, literal)
        if family.computes and not setting.target:
            printed[" at -O0"] = printed_by(family, cases, literal)[""]
    except Broken as broken:
        if len(cases) == 1:
            return {cases[0].seed: broken.fault}
        half = len(cases) // 2
        found = (suspects_in(family, cases[:half], setting)
                 | suspects_in(family, cases[half:], setting))
        return found or {cases[0].seed: Fault("only together", broken.fault.detail)}
    faults: dict[int, Fault] = {}
    for api, case in itertools.product(printed, cases):
        expected = case.expected or within_rounding(reference[api][case.seed], family.tolerance)
        if fault := difference(expected, printed[api][case.seed]):
            faults.setdefault(case.seed, fault._replace(kind=fault.kind + api))
    return faults


def enough_to_show(found: dict[int, Fault], family: Family, cases: Sequence[Case],
                   setting: Setting) -> Sequence[Case]:
    """A fault may need the programs before it. They are left out only where they are slow."""
    for reach in (0, 1, 4, 16) if family.prefers_softpipe else ():
        near = [case for case in cases if any(0 <= seed - case.seed <= reach for seed in found)]
        if suspects_in(family, near, setting).keys() >= found.keys():
            return near
    return cases


def faults_in(family: Family, cases: Sequence[Case], setting: Setting) -> dict[int, Fault]:
    """By seed. A trusted driver has the last word on a wrong value."""
    setting = setting.trusted() if family.needs_llvmpipe else setting
    found = suspects_in(family, cases, setting)
    is_doubted = any(fault.kind.startswith("wrong") for fault in found.values())
    if is_doubted and setting != setting.trusted():
        return suspects_in(family, enough_to_show(found, family, cases, setting), setting.trusted())
    return found


def checkable(family: Family, case: Case) -> bool:
    return bool(case.expected) or not family.has_oracle


def cases_of(family: Family, seeds: range) -> list[Case]:
    return [case for seed in seeds if checkable(family, case := family.generate(seed, set()))]


def packs_of(family: Family, seeds: range) -> list[range]:
    starts = range(seeds.start - seeds.start % family.pack, seeds.stop, family.pack)
    return [range(max(start, seeds.start), min(start + family.pack, seeds.stop))
            for start in starts]


def shrink(family: Family, seed: int, setting: Setting, fault: Fault) -> tuple[Case, Fault]:
    """Prunes each part in turn, and keeps it pruned if the same kind of fault remains."""
    setting = setting.trusted()
    pruned: set[int] = set()
    smallest = family.generate(seed, pruned)
    for part in range(smallest.parts):
        trial = family.generate(seed, pruned | {part})
        if trial.declarations == smallest.declarations or not checkable(family, trial):
            continue
        found = faults_in(family, [trial], setting).get(seed)
        if found and found.kind == fault.kind:
            pruned.add(part)
            smallest, fault = trial, found
    return smallest, fault
