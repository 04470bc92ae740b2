"""Shaders, beside GLSL by hand."""

from bench.measure import Row


def rows() -> list[Row]:
    return []
