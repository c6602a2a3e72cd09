"""The list that `scons inst` writes: which sources leave which instances to be compiled once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from scons_inst.errors import InstError
from scons_inst.render import decode, render

DEFAULT_NAME = "templateHoist.txt"
_MARK = "Written by `scons inst`"
_ALIAS = re.compile(r"let\s+(\$\w+)\s*=\s*(.+)")
_DECLARATION = re.compile(r"extern\s+template\s+([^;{}#]+?)\s*;")
_SHORTEST_ALIASED = 60


@dataclass
class Section:
    build: str
    """The kind of build that it was chosen for, and applies to; see `flags.build_kind`."""
    sources: list[str] = field(default_factory=list)
    includes: list[str] = field(default_factory=list)
    """Preprocessor lines. They are kept as they stand, and have no effect."""
    declarations: list[str] = field(default_factory=list)


def is_ours(data: bytes) -> bool:
    return _MARK in decode(data).lstrip().partition("\n")[0]


def parse(data: bytes, path: str) -> list[Section]:
    sections: list[Section] = []
    aliases: dict[str, str] = {}

    def expanded(text: str) -> str:
        return re.sub(r"\$\w+(>?)", lambda m: aliases.get(m[0].rstrip(">"), m[0].rstrip(">")) + " >" * len(m[1]), text)

    for number, raw in enumerate(re.split(r"\r\n?|\n", decode(data)), 1):
        line = raw.strip()
        if not line or line.startswith("//"):
            continue
        if heading := re.fullmatch(r"\[(.*)\]", line):
            sections.append(Section(" ".join(heading[1].split())))
            aliases.clear()
        elif sections and (source := re.fullmatch(r"source\s+(.+)", line)):
            sections[-1].sources.append(source[1])
        elif sections and (directive := re.fullmatch(r"#\s*(include|define|undef)\b\s*(.+)", line)):
            sections[-1].includes.append(f"#{directive[1]} {directive[2]}")
        elif sections and (alias := _ALIAS.fullmatch(line)):
            aliases[alias[1]] = expanded(alias[2])
        elif sections and (declaration := _DECLARATION.fullmatch(line)):
            sections[-1].declarations.append(expanded(declaration[1]))
        else:
            raise InstError(f"{path}:{number}: cannot read {line[:60]!r}")
    return sections


def _specializations(text: str) -> list[str]:
    """Every `name<arguments>` in the text, nested ones too."""
    found: list[str] = []
    starts: list[int] = []
    for token in re.finditer(r"operator\s*[-<>=]+|->|(?<![\w:$>])[\w:]+<|[<>]", text):
        if token[0] == ">" and starts:
            start = starts.pop()
            found += [text[start : token.end()]] * (text[start] != "<")
        elif token[0].endswith("<") and not token[0].startswith("operator"):
            starts.append(token.start())
    return found


def _abbreviated(declarations: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """Names for the long types that recur, each defined in terms of earlier ones, and the lines that use them."""
    aliases: dict[str, str] = {}
    text = "\n".join(declarations)
    while True:
        long = {found for found in _specializations(text) if len(found) >= _SHORTEST_ALIASED}
        patterns = (
            (found, re.compile(rf"(?<![\w:$>]){re.escape(found)}")) for found in sorted(long, key=lambda t: (len(t), t))
        )
        chosen = next(((found, p) for found, p in patterns if len(p.findall(text)) > 2), None)
        if not chosen or "$" in "".join(declarations):
            return aliases, text.splitlines()
        stem = "$" + chosen[0].partition("<")[0].rpartition("::")[2]
        name = next(n for n in (stem, *(f"{stem}_{i}" for i in range(2, len(aliases) + 3))) if n not in aliases)
        aliases[name] = chosen[0]
        text = chosen[1].sub(name, text)


def text_of(sections: Sequence[Section]) -> str:
    return render("hoist_list.j2", mark=_MARK, sections=[(s, *_abbreviated(s.declarations)) for s in sections])
