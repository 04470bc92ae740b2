"""Times SSC beside its peers, and says which targets are met."""

import argparse
import importlib
import sys
from pathlib import Path

from bench import report
from bench.measure import Row, Tier, measure

TOPICS = ["draws", "frames", "shaders", "lights", "scenes", "host", "passes", "models", "builds",
          "reload", "memory", "lsp", "pages"]


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("filters", nargs="*", metavar="FILTER",
                        help="run only the rows whose names contain one of these")
    tiers = parser.add_mutually_exclusive_group()
    tiers.add_argument("--quick", dest="tier", action="store_const", const=Tier.QUICK,
                       default=Tier.DEFAULT, help="only the headline rows, in three rounds")
    tiers.add_argument("--all", dest="tier", action="store_const", const=Tier.ALL,
                       help="also every size of every scene")
    parser.add_argument("--rounds", type=int, metavar="N",
                        help="turns for each side (default 5); 0 only compares their results")
    parser.add_argument("--list", action="store_true", help="print the rows' names")
    parser.add_argument("--markdown", type=Path, metavar="FILE", help="also write tables here")
    options = parser.parse_args()
    if options.rounds is None:
        options.rounds = 3 if options.tier == Tier.QUICK else 5
    return options


def chosen_rows(tier: Tier, filters: list[str]) -> list[Row]:
    """Rows of one kind stand together, whichever topics they come from."""
    rows = [row for topic in TOPICS for row in importlib.import_module(f"bench.{topic}").rows()
            if row.tier <= tier and (not filters or any(text in row.name for text in filters))]
    kinds = [row.name.split("/")[0] for row in rows]
    return sorted(rows, key=lambda row: kinds.index(row.name.split("/")[0]))


def main() -> int:
    options = read_options()
    rows = chosen_rows(options.tier, options.filters)
    if not rows:
        print("No row has such a name. See --list.", file=sys.stderr)
        return 2
    if options.list:
        print("\n".join(row.name for row in rows))
        return 0

    machine = report.hardware()
    print(machine, flush=True)
    outcomes = []
    for row in rows:
        outcomes.append(measure(row, options.rounds))
        print(report.describe(outcomes[-1]), flush=True)
    print(report.summary(outcomes))
    if options.markdown:
        options.markdown.write_text(report.markdown(machine, outcomes), encoding="utf-8")
    return int(any(outcome.failure for outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
