"""Turns one of the built-in meshes into C, so that programs carry it without a model loader.

Usage: obj_to_c.py NAME.obj OUT.c. The file may hold only `v x y z` and `f a b c` lines.
"""

import sys
from pathlib import Path

TEMPLATE = """\
// Generated from {name}.obj, which has the credit.
#include "ssc/mesh.h"

static const ssc_vec3 positions[] = {{{positions}}};
static const int32_t indices[] = {{{indices}}};

SscArray *ssc_{name}_positions(void) {{
    return ssc_array_new(&ssc_type_Vec3, sizeof positions / sizeof *positions, positions);
}}

SscArray *ssc_{name}_indices(void) {{
    return ssc_array_new(&ssc_type_Int, sizeof indices / sizeof *indices, indices);
}}
"""


def main(source: Path, output: Path) -> None:
    lines = [line.split() for line in source.read_text(encoding="utf-8").splitlines()]
    positions = ["{" + ", ".join(line[1:]) + "}" for line in lines if line[:1] == ["v"]]
    indices = [str(int(word) - 1) for line in lines if line[:1] == ["f"] for word in line[1:]]
    text = TEMPLATE.format(
        name=source.stem, positions=",\n".join(positions), indices=",\n".join(indices)
    )
    output.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
