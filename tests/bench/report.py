"""Turns outcomes into lines for the terminal and tables in Markdown."""

import itertools
import json
import os
import platform
import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from bench.measure import Outcome, Target
from bench.programs import c_program, run
from harness import BUILD


def hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = run([os.environ.get("CC", "cc").split()[0], "--version"]).output.splitlines()[0]
    options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
    level = next(option["value"] for option in options if option["name"] == "optimization")
    renderer = run([c_program("renderer")]).output.strip()
    return (f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}; "
            f"{renderer}; {compiler}; ssc and its runtime built with -O{level}")


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else format(Decimal(f"{value:.3g}"), "f")


def in_words(ratio: float, peer: str) -> str:
    return f"{figure(1 / ratio)}x as fast as {peer}" if ratio < 1 else f"{figure(ratio)}x of {peer}"


def judge(outcome: Outcome, target: Target) -> tuple[str, str]:
    """Gives the verdict, and the comparison in words."""
    own = outcome.median(next(iter(outcome.samples)))
    if not target.peers:
        verdict = "met" if own <= target.limit else "MISSED"
        return verdict, f"at most {target.limit:g} {outcome.row.unit}"
    present = [peer for peer in target.peers if peer in outcome.samples]
    if not present:
        return "skipped", f"no {' or '.join(target.peers)}"
    best = min(present, key=outcome.median)
    ratio = own / outcome.median(best)
    verdict = "met" if ratio <= target.limit else "MISSED"
    wanted = f"{1 / target.limit:g}x as fast" if target.limit < 1 else f"within {target.limit:g}x"
    return verdict, f"{in_words(ratio, best)} (target: {wanted})"


def comparisons(outcome: Outcome) -> list[str]:
    """Each target with its verdict, then the plain ratio to each peer that has no target."""
    own, *peers = outcome.samples
    judged = {peer for target in outcome.row.targets for peer in target.peers}
    verdicts = [": ".join(judge(outcome, target)) for target in outcome.row.targets]
    return verdicts + [in_words(outcome.median(own) / outcome.median(peer), peer)
                       for peer in peers if peer not in judged]


def medians(outcome: Outcome) -> str:
    return ", ".join(f"{side} {figure(outcome.median(side))}" for side in outcome.samples)


def describe(outcome: Outcome) -> str:
    name = outcome.row.name
    if outcome.failure:
        return f"{name}: FAILED: {outcome.failure}"
    if not outcome.samples:
        own = next(iter(outcome.row.sides))
        return f"{name}: {'skipped' if own in outcome.absent else 'the sides agree'}"
    lines = [f"{name} ({outcome.row.unit}): {medians(outcome)}", *comparisons(outcome)]
    return "\n    ".join(lines)


def summary(outcomes: Sequence[Outcome]) -> str:
    verdicts = Counter(judge(outcome, target)[0] for outcome in outcomes
                       if outcome.samples and not outcome.failure for target in outcome.row.targets)
    failed = sum(bool(outcome.failure) for outcome in outcomes)
    reasons = {reason for outcome in outcomes for reason in outcome.absent.values()}
    return "".join(f"Skipped: {reason}\n" for reason in sorted(reasons)) + (
        f"Targets: {verdicts['met']} met, {verdicts['MISSED']} missed, "
        f"{verdicts['skipped']} skipped. Rows: {len(outcomes)}, of which {failed} failed.")


def table(title: str, outcomes: Sequence[Outcome]) -> str:
    lines = [f"### {title.capitalize()}", "", "| work | medians | result |", "| --- | --- | --- |"]
    for outcome in outcomes:
        work = ", ".join(outcome.row.name.split("/")[1:])
        lines.append(f"| {work} | {medians(outcome)} {outcome.row.unit} "
                     f"| {'; '.join(comparisons(outcome))} |")
    return "\n".join(lines)


def markdown(machine: str, outcomes: Sequence[Outcome]) -> str:
    measured = [outcome for outcome in outcomes if outcome.samples and not outcome.failure]
    groups = itertools.groupby(measured, lambda outcome: outcome.row.name.split("/")[0])
    tables = [table(title, list(group)) for title, group in groups]
    return "\n\n".join([f"{machine}.", *tables, summary(outcomes)]) + "\n"
