"""The part of a source that sets the scene for its code: its includes, and the macros and pragmas among them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.lexing import BRANCHES, OPENERS
from scons_inst.cxx.outline import LINKAGE_BLOCK, Outline
from scons_inst.engine.includes import Includes


class Line(NamedTuple):
    text: str
    """Empty for an include that must be spelt anew, because it named its file from the source's own folder."""
    path: str | None = None
    is_plain_include: bool = False
    """An include outside all conditionals and blocks."""
    macro: str | None = None
    """What it defines or undefines. Empty if it sets something else, as a pragma does."""


@dataclass(frozen=True)
class Prelude:
    lines: tuple[Line, ...]
    is_faithful: bool = True
    """False if the includes cannot be repeated elsewhere: one is inside a namespace, or a macro names it."""
    source: str = field(default="", compare=False)

    @staticmethod
    def including(paths: Iterable[str]) -> "Prelude":
        return Prelude(tuple(Line("", path, True) for path in paths))

    @property
    def roots(self) -> list[str]:
        return [line.path for line in self.lines if line.path]

    @property
    def is_certain(self) -> bool:
        return all(line.path if line.is_plain_include else not line.text.startswith("#include") for line in self.lines)

    def withdrawn(self, is_home: Callable[[str], bool]) -> list[Line]:
        """The macros that are set for the include of a template's header, and undefined again after it."""
        at = next((number for number, line in enumerate(self.lines) if line.path and is_home(line.path)), 0)
        before, after = (
            {line.macro: line for line in part if line.macro} for part in (self.lines[:at], self.lines[at:])
        )
        is_flat = not any(line.text.startswith("#if") for line in self.settings)
        ended = [name for name, line in before.items() if is_flat and line.text.startswith("#define") and name in after]
        return [line for name in ended for line in (Line(f"#undef {name}", macro=name), before[name])]

    @property
    def settings(self) -> tuple[Line, ...]:
        """Its lines up to the last that is not a plain include. Preludes that agree in these can be joined."""
        last = max((n for n, line in enumerate(self.lines) if line.macro is not None), default=-1)
        return self.lines[: last + 1]


def _without_empty_conditionals(lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    for line in lines:
        start = len(kept)
        while line.text == "#endif" and start and kept[start - 1].text[1:].split(" ")[0] in BRANCHES:
            start -= 1
        if line.text == "#endif" and start and kept[start - 1].text[1:].split(" ")[0] in OPENERS:
            del kept[start - 1 :]
        else:
            kept.append(line)
    return kept


def prelude_of(outline: Outline, path: str, includes: Includes) -> Prelude:
    """Directives after the last include are left out: definitions in a header would not have seen them."""
    by_directive = {include.directive: include for include in outline.includes}
    outside_bodies = [d for d in by_directive if None not in outline.blocks_around(d)]
    end = outside_bodies[-1].offset if outside_bodies else -1
    is_faithful = outline.is_understood and "_Pragma" not in outline.code[: max(end, 0)]
    placed = [
        (d.offset, Line(f"using {' '.join(d.arguments).replace(' :: ', '::')};", macro=""))
        for d in outline.declarations
        if d.kind is Kind.USING and d.offset < end and not d.scope
    ]
    depth = 0
    for directive in outline.directives:
        if directive.offset > end:
            break
        depth = directive.depth + (directive.keyword in OPENERS + BRANCHES)
        if directive in outside_bodies:
            include, blocks = by_directive[directive], outline.blocks_around(directive)
            is_faithful &= bool(include.name) and set(blocks) <= {LINKAGE_BLOCK}
            target = includes.target(include, path)
            is_beside = include.is_quoted and target != includes.resolve(include.name, None)
            line = Line("" if is_beside and target else directive.text, target, not depth and not blocks)
            wrapped = [Line('extern "C" {'), line, Line("}")] if blocks else [line]
            placed += [(directive.offset, each) for each in wrapped]
        elif directive.keyword in ("define", "undef"):
            placed.append((directive.offset, Line(directive.text, macro=directive.macro)))
        elif directive.keyword == "pragma" and None not in outline.blocks_around(directive):
            placed.append(
                (directive.offset, Line(directive.text, macro=None if "diagnostic" in directive.rest else ""))
            )
        elif directive.keyword in (*OPENERS, *BRANCHES, "endif"):
            placed.append((directive.offset, Line(directive.text)))
    lines = [line for _, line in sorted(placed, key=lambda pair: pair[0])] + [Line("#endif")] * depth
    return Prelude(tuple(_without_empty_conditionals(lines)), is_faithful, path)


def joined(preludes: Iterable[Prelude]) -> list[Line]:
    """One prelude after the other. What an earlier one has set or included is not repeated."""
    lines: list[Line] = []
    included: set[str | None] = set()
    earlier: set[tuple[Line, ...]] = set()
    for prelude in dict.fromkeys(preludes):
        settings = prelude.settings
        is_flat = not any(line.text.startswith("#if") for line in settings)
        skipped = len(settings) if is_flat and settings in earlier else 0
        lines += [line for line in prelude.lines[skipped:] if not (line.is_plain_include and line.path in included)]
        included.update(line.path for line in prelude.lines if line.is_plain_include and line.path)
        earlier.add(settings)
    return lines
