"""Many lights."""

from bench.measure import Row


def rows() -> list[Row]:
    return []
