"""Checks the compiler on random programs. The same seed always gives the same program."""

import argparse
import os
import sys
from collections import Counter

from generator.campaign import (CLANG, LITERAL, OPTIMIZED, PLACED, SANITIZED, SETTINGS, Fault,
                                Setting, checkable, faults_in, shrink)
from generator.case import Family, source
from generator.draws import DRAW_SEQUENCES
from generator.values import VALUES
from harness import BUILD

FAMILIES = {family.name: family for family in (VALUES, DRAW_SEQUENCES)}
PACK = 40  # programs in one executable

# Executables take these in turn. Draws are always compared with a second, literal build.
ROTATION = [PLACED, LITERAL, PLACED, SANITIZED, PLACED, LITERAL, CLANG, PLACED, LITERAL, OPTIMIZED]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/generator/run", description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="default 0")
    parser.add_argument("--count", type=int, default=400, help="seeds to try (default 400)")
    parser.add_argument("--setting", choices=SETTINGS, help="build everything this one way")
    parser.add_argument("--shrink", type=int, default=1, metavar="N",
                        help="how many programs to shrink for each kind of fault (default 1)")
    parser.add_argument("--print", action="store_true", help="only print the programs")
    return parser.parse_args()


def setting_for(family: Family, pack: int) -> Setting:
    setting = ROTATION[pack % len(ROTATION)]
    return PLACED if setting.literal and not family.has_oracle else setting


def keep(family: Family, seed: int, setting: Setting, fault: Fault, shrinks: bool) -> None:
    case, fault = shrink(family, seed, setting, fault) if shrinks \
        else (family.generate(seed, set()), fault)
    path = BUILD / "generator" / f"{family.name}-{seed}.ssc"
    path.parent.mkdir(exist_ok=True)
    notes = [f"tests/generator/run {family.name} --first {seed} --count 1 --setting {setting.name}",
             *fault.detail.splitlines()]
    path.write_text("".join(f"# {note}\n" for note in notes) + source(family, [case]))
    print(f"{path} ({setting.name}{', shrunk' * shrinks}): {fault.kind}", flush=True)


def main() -> int:
    options = read_options()
    family = FAMILIES[options.family]
    seeds = range(options.first, options.first + options.count)
    programs: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for pack in range(0, len(seeds), PACK):
        generated = (family.generate(seed, set()) for seed in seeds[pack:pack + PACK])
        cases = [case for case in generated if checkable(family, case)]
        if options.print:
            print(source(family, cases))
        elif cases:
            setting = SETTINGS.get(options.setting) or setting_for(family, pack // PACK)
            programs[setting.name] += len(cases)
            for seed, fault in faults_in(family, cases, setting).items():
                kinds[fault.kind] += 1
                keep(family, seed, setting, fault, kinds[fault.kind] <= options.shrink)
    if not options.print:
        seconds = sum(os.times()[:4])
        print(f"{programs.total():,} programs in {seconds:.0f} processor seconds {dict(programs)}; "
              f"{kinds.total()} failed {dict(kinds)}")
    return int(bool(kinds))


if __name__ == "__main__":
    sys.exit(main())
