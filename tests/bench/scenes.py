"""Large scenes, and picking."""

from bench.measure import Row


def rows() -> list[Row]:
    return []
