"""Puts the page's modules into it as one script, without their comments and indentation.

Usage: join_page.py OUT.html PAGE.html MODULE.js…, with each module after those that it imports.
"""

import sys
from pathlib import Path

if __name__ == "__main__":
    output, page, *modules = map(Path, sys.argv[1:])
    lines = [line.strip() for module in modules for line in module.read_text("utf-8").splitlines()]
    script = "\n".join(line.removeprefix("export ") for line in lines
                       if line and not line.startswith(("//", "import ")))
    output.write_text(page.read_text("utf-8").replace("@SCRIPT@", script), "utf-8")
