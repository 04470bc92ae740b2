"""Frames that mix meshes, textures and shaders."""

from bench.measure import Row


def rows() -> list[Row]:
    return []
