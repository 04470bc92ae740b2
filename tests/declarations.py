"""Reads the library's declarations, for its reference and for the tests that they drive.

It relies on the library's layout: a declaration starts in the first column, and the rest of it is
indented or starts with a closing bracket.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT

LIBRARY = ROOT / "runtime" / "library"

STATEMENT = re.compile(r"^((?:##.*\n)*)(?:# .*\n)*([a-z].*\n(?:[ )}>].*\n|\n(?= ))*)", re.MULTILINE)
START = re.compile(r"(private )?(?:builtin )?(?:(def|var|type|enum) |(?<=builtin ))"
                   r"(\([^\w\s()]+\)|[\w.]+[?!]?)")


@dataclass
class Declaration:
    kind: str  # def, var, type or enum
    name: str
    signature: str  # from the name on, without a body or a built-in's keys
    documentation: str
    keys: str
    is_private: bool

    def bounds(self) -> dict[str, list[str]]:
        """The type parameters, each with the types that it is limited to."""
        rest = self.signature[len(self.name):]
        parts = split(rest[1:closing(rest, 0)]) if rest.startswith("{") else []
        return {name: re.findall(r"\w+", bound)
                for name, _, bound in (part.partition(":") for part in parts)}

    def parameter_types(self) -> list[str]:
        start = self.signature.index("(", len(self.name))
        parameters = split(self.signature[start + 1:closing(self.signature, start)])
        return [text.partition(": ")[2].partition(" = ")[0] for text in parameters]

    def result_type(self) -> str:
        start = self.signature.index("(", len(self.name))
        return self.signature[closing(self.signature, start) + 1:].removeprefix(": ")


@dataclass
class Module:
    path: Path
    description: str
    imports: list[Path]  # those named by path, which are parts of the same module
    declarations: list[Declaration]


def closing(text: str, start: int) -> int:
    """Where the bracket at `start` closes."""
    depth = 0
    for found in re.finditer(r'"(?:\\.|[^"\\])*"|[][(){}]', text[start:]):
        depth += (found[0] in "([{") - (found[0] in ")]}")
        if depth == 0:
            return start + found.start()
    raise ValueError(f"unclosed bracket in {text}")


def split(text: str) -> list[str]:
    """The items of a list, at the commas outside brackets."""
    items, start, at = [], 0, 0
    while at < len(text):
        if text[at] in "([{":
            at = closing(text, at)
        elif text[at] == ",":
            items.append(text[start:at].strip())
            start = at + 1
        at += 1
    return [item for item in [*items, text[start:].strip()] if item]


def signature_length(kind: str, name: str, text: str) -> int:
    if kind == "enum" or (kind == "type" and re.match(r"\w+(\{[^}]*\})? =", text)):
        return len(text.rstrip("; "))
    end = len(name)
    if kind == "def":
        end = closing(text, text.index("(", end)) + 1
    annotation = re.match(r": .*?(?= =| \{|;)", text[end:])
    return end + (annotation.end() if annotation else 0)


def without_private_fields(signature: str) -> str:
    head, _, fields = signature.partition(" = { ")
    if "private " not in fields:
        return signature
    public = [field for field in split(fields[:-1]) if not field.startswith("private ")]
    return f"{head} = {{ {', '.join([*public, '…'])} }}"


def read_declaration(lines: list[str], documentation: list[str]) -> Declaration | None:
    text = " ".join(re.sub(r'(^|\s)#(?:\s.*)?$', "", line).strip() for line in lines)
    start = START.match(text)
    if not start:
        return None
    kind, name = start[2] or "def", start[3]
    text = text[start.start(3):]
    length = signature_length(kind, name, text)
    keys = text[length:closing(text, length + 1) + 1] if text.startswith(" {", length) else ""
    signature = re.sub(r"(?<=\() +|,? +(?=\))|,(?= \})|(?<= ) +", "", text[:length])
    if kind == "type":
        signature = without_private_fields(signature)
    fields = [f"`{field}`: {comment}" for comment, field in
              re.findall(r"^ +## (.*)\n +(\w+)", "\n".join(lines), re.MULTILINE)
              if field != "private"]
    return Declaration(kind, name, signature, " ".join(documentation + fields), keys,
                       is_private=bool(start[1]))


def read_module(path: Path) -> Module:
    text = path.read_text(encoding="utf-8")
    opening = re.match(r"(# .*\n)*", text)
    assert opening
    declarations = [read_declaration(found[2].splitlines(), re.findall(r"## ?(.*)", found[1]))
                    for found in STATEMENT.finditer(text)]
    imports = [(path.parent / name).resolve() for name in re.findall(r'import "(\.[^"]*)"', text)]
    return Module(path, " ".join(re.findall(r"# (.*)", opening[0])), imports,
                  [declaration for declaration in declarations if declaration])
