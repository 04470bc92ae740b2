"""Fragment shaders that cover the screen, beside the same in GLSL by hand."""

import functools
from collections.abc import Iterator

from bench.draws import Recipe, c, side
from bench.measure import Row, Side, Tier, within
from bench.programs import SOURCES, built

FOLDER = SOURCES / "shaders"

# By the name of its two files.
SCENES = {"cells": "constant arrays", "ripples": "a short array that changes",
          "studs": "mod and pow", "weave": "whole numbers and indices"}
SIZES = {(320, 180): Tier.ALL, (1280, 720): Tier.DEFAULT}


def sized(recipe: Recipe, width: int, height: int) -> Side:
    return side(recipe, {"GALLIUM_NOOP": None}, 1, f"{width}x{height}")


def rows() -> Iterator[Row]:
    for name, scene in SCENES.items():
        recipes: dict[str, Recipe] = {"SSC": [functools.partial(built, FOLDER / f"{name}.ssc")],
                                      "GLSL by hand": [c("fragment"), FOLDER / f"{name}.frag"]}
        for (width, height), tier in SIZES.items():
            sides = {label: functools.partial(sized, recipe, width, height)
                     for label, recipe in recipes.items()}
            yield Row(f"frame time/shader of {scene}/{width * height:,}", sides,
                      [within(1.05, "GLSL by hand")], tier=tier)
