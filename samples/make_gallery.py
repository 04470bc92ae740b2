"""Makes a web site of the samples that README.md has a picture of. samples/gallery runs it.

Usage: make_gallery.py SSC FOLDER
"""

import html
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

SAMPLES = Path(__file__).resolve().parent
ROW = r"\[!\[(\w+)\]\((\S+?)\)\]\((\S+?)\) \| \*\*\w+\*\*: (.*) \|"
MARK = '<!DOCTYPE html>\n<meta name="generator" content="ssc">\n'

STYLE = """
body { margin: 0; background: #15161a; color: #ddd; font: 16px/1.5 system-ui, sans-serif; }
a { color: #8cf; text-decoration: none; }
h1, h2, p, pre { margin: 0.5rem 1rem; }
h2 { font-size: 1rem; }
ul { display: grid; grid-template-columns: repeat(auto-fill, minmax(18rem, 1fr)); gap: 1rem;
     padding: 0 1rem; list-style: none; }
li { background: #202228; }
img { display: block; width: 100%; }
iframe { width: 100%; max-height: 75vh; aspect-ratio: 16 / 10; border: 0; }
pre { overflow-x: auto; font-size: 13px; }
.comment { color: #89a; } .string { color: #ac7; } .stage { color: #fb6; } .word { color: #8cf; }
@media (min-width: 60rem) {
  main { display: grid; grid-template-columns: 1fr min(50%, 52rem); height: 100vh; }
  section { overflow-y: auto; }
}"""

TOKENS = re.compile(r"""(?P<comment>\#.*) | (?P<string>"(?:\\.|[^"\\])*")
    | \b(?P<stage>render|compute|vertex|fragment|glsl)(?=\ ?<)
    | \b(?P<word>var|def|fun|type|enum|import|if|else|for|in|while|match|return)\b | \w+ | \W""",
                    re.VERBOSE)


class Sample(NamedTuple):
    name: str
    picture: str
    source: str
    words: str  # what it shows, and after a <br> how to play


def coloured(source: Path) -> str:
    return "".join(f'<span class="{token.lastgroup}">{html.escape(token[0])}</span>'
                   if token.lastgroup else html.escape(token[0])
                   for token in TOKENS.finditer(source.read_text("utf-8")))


def write_page(path: Path, title: str, body: str) -> None:
    path.write_text(f"""{MARK}<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{STYLE}</style>
{body}
""", "utf-8")


def add_sample(ssc: str, folder: Path, sample: Sample) -> None:
    source = SAMPLES / sample.source
    subprocess.run([ssc, "build", sample.source, "-o", folder / "play" / f"{sample.name}.html"],
                   cwd=SAMPLES, check=True)
    shutil.copy(SAMPLES / sample.picture, folder / "play")
    modules = sorted(set(source.parent.glob("*.ssc")) - {source}) if source.stem == "main" else []
    listing = "".join(f"<h2>{file.name}</h2><pre>{coloured(file)}</pre>"
                      for file in [source, *modules])
    write_page(folder / f"{sample.name}.html", f"{sample.name}, in SSC", f"""<main><div>
<iframe src="play/{sample.name}.html" title="{sample.name}" allow="fullscreen; gamepad; autoplay"
        onload="this.contentWindow.focus()"></iframe>
<h1>{sample.name}</h1><p>{sample.words}
<p><a href="index.html">All the samples</a> · <a href="play/{sample.name}.html">By itself</a>
</div><section>{listing}</section></main>""")


def make_gallery(ssc: str, folder: Path) -> None:
    rows = re.findall(ROW, (SAMPLES / "README.md").read_text("utf-8"))
    samples = [Sample(name, picture, source, words[0].upper() + words[1:])
               for name, picture, source, words in rows]
    for page in (folder / f"{name}.html" for name in ["index", *(row[0] for row in rows)]):
        if page.exists() and not page.read_bytes().startswith(MARK.encode()):
            sys.exit(f"samples/gallery: {page} is not the gallery's, so it is left alone")
    (folder / "play").mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda sample: add_sample(ssc, folder, sample), samples))
    cards = "".join(f"""
<li><a href="{sample.name}.html"><img src="play/{Path(sample.picture).name}" alt="">
<h2>{sample.name}</h2></a><p>{sample.words.partition("<br>")[0]}""" for sample in samples)
    write_page(folder / "index.html", "SSC's samples", f"<h1>SSC's samples</h1><ul>{cards}</ul>")
    print(f"The gallery starts at {folder / 'index.html'}")


if __name__ == "__main__":
    try:
        make_gallery(sys.argv[1], Path(sys.argv[2]).absolute())
    except (subprocess.CalledProcessError, OSError) as failure:
        sys.exit(f"samples/gallery: {failure}")
