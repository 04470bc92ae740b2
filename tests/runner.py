"""Runs the unittest classes of tests/suites/*.py, one test on each core. Started by tests/run."""

import argparse
import importlib
import os
import sys
import time
import unittest
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

# The suites that are run on each target too, along with its own in tests/targets.
PORTABLE = ["programs", "drawing", "pictures", "samples_2d", "samples_3d", "capture", "input",
            "passes", "profiling", "shader_print", "sound", "text"]


@dataclass
class Outcome:
    name: str
    verdict: str
    detail: str = ""
    seconds: float = 0


def name_of(test: unittest.TestCase) -> str:
    """Such as `programs/arrays/push`."""
    module = type(test).__module__.rpartition(".")[2]
    return module + "/" + test.id().partition(".test_")[2]


def flatten(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for item in suite:
        if isinstance(item, unittest.TestSuite):
            yield from flatten(item)
        else:
            yield item


def find_tests(filters: list[str], left_out: list[str], target: str) -> list[unittest.TestCase]:
    here = Path(__file__).parent
    names = [f"suites.{name}" for name in PORTABLE] + ["targets.shipping", f"targets.{target}"] \
        if target else [f"suites.{file.stem}" for file in sorted(here.glob("suites/*.py"))]
    modules = [importlib.import_module(name) for name in names]
    return [test for module in modules
            for test in flatten(unittest.defaultTestLoader.loadTestsFromModule(module))
            if (not filters or any(text in name_of(test) for text in filters))
            and not any(text in name_of(test) for text in left_out)]


def set_up_classes(tests: list[unittest.TestCase], cleanup: ExitStack) -> dict[type, Outcome]:
    """Gives the outcome of each class whose tests cannot run."""
    stopped: dict[type, Outcome] = {}
    for case in dict.fromkeys(type(test) for test in tests):
        if getattr(case, "__unittest_skip__", False):
            continue
        cleanup.callback(case.doClassCleanups)
        try:
            case.setUpClass()
            cleanup.callback(case.tearDownClass)
        except unittest.SkipTest as reason:
            stopped[case] = Outcome("", "skipped", str(reason))
        except Exception as error:
            stopped[case] = Outcome("", "failed", f"setUpClass: {error!r}")
    return stopped


def run_test(test: unittest.TestCase, stopped: dict[type, Outcome]) -> Outcome:
    if outcome := stopped.get(type(test)):
        return Outcome(name_of(test), outcome.verdict, outcome.detail)
    result = unittest.TestResult()
    start = time.monotonic()
    test.run(result)
    seconds = time.monotonic() - start
    if not result.wasSuccessful():
        detail = "\n".join(trace if part is test else f"{part}\n{trace}"
                           for part, trace in result.errors + result.failures)
        return Outcome(name_of(test), "failed", detail, seconds)
    if result.skipped:
        return Outcome(name_of(test), "skipped", result.skipped[0][1], seconds)
    return Outcome(name_of(test), "passed", "", seconds)


def show(outcome: Outcome, verbose: bool) -> None:
    if outcome.verdict == "failed":
        print(f"FAILED {outcome.name}\n{outcome.detail}", flush=True)
    elif verbose:
        print(f"{outcome.verdict} {outcome.name} ({outcome.seconds:.2f} s)", flush=True)


def summarize(outcomes: list[Outcome]) -> bool:
    reasons = Counter(outcome.detail for outcome in outcomes if outcome.verdict == "skipped")
    for reason, count in reasons.items():
        print(f"skipped {count}: {reason}")
    for name in sorted(outcome.name for outcome in outcomes if outcome.verdict == "failed"):
        print(f"failed: {name}")
    counts = Counter(outcome.verdict for outcome in outcomes)
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    return counts["failed"] == 0


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="tests/run", description="Builds SSC in $SSC_BUILD (default: build) and tests it.")
    parser.add_argument("filters", nargs="*", metavar="FILTER",
                        help="run only tests whose name holds this, such as programs/arrays")
    parser.add_argument("--without", action="append", default=[], metavar="FILTER",
                        help="leave out tests whose name holds this")
    parser.add_argument("--target", choices=["web", "windows", "linux"], default="",
                        help="set up a target, and test there")
    parser.add_argument("--bless", action="store_true",
                        help="rewrite golden files, error transcripts and pictures")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("-v", "--verbose", action="store_true", help="name and time every test")
    return parser.parse_intermixed_args()


def main() -> int:
    arguments = parse_arguments()
    os.environ["SSC_BLESS"] = str(int(arguments.bless))
    os.environ["SSC_TEST_TARGET"] = arguments.target
    tests = find_tests(arguments.filters, arguments.without, arguments.target)
    if not tests:
        print("tests/run: no test has such a name", file=sys.stderr)
        return 2
    outcomes = []
    with ExitStack() as cleanup:
        if arguments.target:
            cleanup.enter_context(importlib.import_module("targets").prepared(arguments.target))
        stopped = set_up_classes(tests, cleanup)
        pool = ThreadPoolExecutor(arguments.jobs)
        cleanup.callback(pool.shutdown, cancel_futures=True)
        for future in as_completed([pool.submit(run_test, test, stopped) for test in tests]):
            outcomes.append(future.result())
            show(outcomes[-1], arguments.verbose)
    return 0 if summarize(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
