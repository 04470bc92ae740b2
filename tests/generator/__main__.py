"""Checks the compiler on random programs. The same seed always gives the same program."""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from generator.campaign import (CLANG, DRIVERS, LITERAL, OPTIMIZED, PLACED, SANITIZED, SETTINGS,
                                Fault, Setting, cases_of, faults_in, packs_of, shrink)
from generator.case import Family, source
from generator.changes import CHANGES
from generator.closures import CLOSURES
from generator.draws import DRAW_SEQUENCES
from generator.edges import EDGES
from generator.entries import ENTRIES
from generator.layers import LAYERS
from generator.mixtures import MIXTURES
from generator.passes import PASSES
from generator.ranges import RANGES
from generator.values import VALUES
from harness import BUILD

FAMILIES = {family.name: family
            for family in (VALUES, DRAW_SEQUENCES, CHANGES, EDGES, RANGES, ENTRIES, LAYERS,
                           MIXTURES, PASSES, CLOSURES)}

# Executables take these in turn. Draws are always compared with a second, literal build.
ROTATION = [PLACED, LITERAL, PLACED, SANITIZED, PLACED, LITERAL, CLANG, PLACED, LITERAL, OPTIMIZED]


class Pack(NamedTuple):
    family: str
    seeds: range
    setting: Setting


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/generator/run", description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="default 0")
    parser.add_argument("--count", type=int, default=400, help="seeds to try (default 400)")
    parser.add_argument("--setting", choices=SETTINGS, help="build everything this one way")
    parser.add_argument("--driver", choices=DRIVERS,
                        help="draw everything with this GL driver; `system` is the machine's own")
    parser.add_argument("--jobs", type=int, default=1, metavar="N",
                        help="how many executables to try at once (default 1)")
    parser.add_argument("--shrink", type=int, default=1, metavar="N",
                        help="how many programs to shrink for each kind of fault (default 1)")
    parser.add_argument("--print", action="store_true", help="only print the programs")
    return parser.parse_args()


def setting_for(options: argparse.Namespace, pack: int) -> Setting:
    setting, family = ROTATION[pack % len(ROTATION)], FAMILIES[options.family]
    if options.setting:
        setting = SETTINGS[options.setting]
    elif setting.literal and (family.computes or not family.has_oracle):
        setting = PLACED
    usual = "softpipe" if family.prefers_softpipe else setting.driver
    return setting._replace(driver=options.driver or usual)


def check(pack: Pack) -> tuple[int, dict[int, Fault]]:
    """Gives how many programs there were, and their faults."""
    family = FAMILIES[pack.family]
    cases = cases_of(family, pack.seeds)
    return len(cases), faults_in(family, cases, pack.setting) if cases else {}


def keep(family: Family, seed: int, setting: Setting, fault: Fault, shrinks: bool) -> None:
    case, fault = shrink(family, seed, setting, fault) if shrinks \
        else (family.generate(seed, set()), fault)
    path = BUILD / "generator" / f"{family.name}-{seed}.ssc"
    path.parent.mkdir(exist_ok=True)
    again = f"tests/generator/run {family.name} --first {seed} --count 1 " \
        f"--setting {setting.name} --driver {setting.driver}"
    notes = "".join(f"# {note}\n" for note in [again, *fault.detail.splitlines()])
    path.write_text(notes + source(family, [case]))
    print(f"{path} ({setting.name}{', shrunk' * shrinks}): {fault.kind}", flush=True)


def main() -> int:
    options = read_options()
    family = FAMILIES[options.family]
    seeds = range(options.first, options.first + options.count)
    packs = [Pack(family.name, own, setting_for(options, number))
             for number, own in enumerate(packs_of(family, seeds))]
    if options.print:
        for pack in packs:
            print(source(family, cases_of(family, pack.seeds)))
        return 0
    programs: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    with ProcessPoolExecutor(options.jobs) as workers:
        for pack, (count, faults) in zip(packs, workers.map(check, packs)):
            programs[pack.setting.name] += count
            for seed, fault in faults.items():
                kinds[fault.kind] += 1
                keep(family, seed, pack.setting, fault, kinds[fault.kind] <= options.shrink)
    seconds = sum(os.times()[:4])
    print(f"{programs.total():,} programs in {seconds:.0f} processor seconds {dict(programs)}; "
          f"{kinds.total()} failed {dict(kinds)}")
    return int(bool(kinds))


if __name__ == "__main__":
    sys.exit(main())
