"""The lines of an owner that a list repeats: its includes, with the macros and definitions among them."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.filenames import SECTION_MACRO
from scons_inst.cxx.lexing import Directive
from scons_inst.cxx.outline import LINKAGE_BLOCK, Include, Skimmer, Unbalanced
from scons_inst.cxx.preprocessed import FIRST_MARK, MAIN, UNDEFINED
from scons_inst.cxx.source_text import SourceText
from scons_inst.engine import copies
from scons_inst.engine.records import END
from scons_inst.features.lists.survey import Part
from scons_inst.render import encode


@dataclass(frozen=True)
class Line:
    """An include of `path`, or else `text` as it is."""

    text: str = ""
    path: str = ""
    written: Include | None = None
    """How the owner names the file."""
    is_switch: bool = False


def _skimmed(text: SourceText) -> Skimmer:
    skimmer = Skimmer(text.code)
    try:
        skimmer.run()
    except (Unbalanced, RecursionError):
        return Skimmer("")
    return skimmer


def _needed_files(part: Part) -> set[str]:
    """Those that declare its templates and their arguments."""
    before = part.unit.scan.before
    needed = {each.header for each in part.unit.plan.definitions}
    for instance in [*(each.instance for each in part.unit.plan.owned), *(instance for _, instance in part.guards)]:
        for word in {*instance.argument_words, *instance.path[:-1]}:
            types = [
                path for path, found in before.declarations(word) if found.kind is Kind.TYPE and found.is_definition
            ]
            needed.update(types or [path for path, _ in before.declarations(word)])
    return needed - {MAIN}


def _is_in_use(part: Part, macro: str) -> bool:
    """Whether a file that it reads might be affected. The proof has the last word."""
    if macro == "NDEBUG" or macro.startswith("_"):
        return True
    return any(encode(macro) in part.engine.reads.read(path) for path in part.unit.scan.after.headers)


def _from_options(part: Part, *, is_whole: bool) -> Iterator[Line]:
    """What the owner gets from its own options, and a list would not get from the target's."""
    own, target = part.unit.owner.command, part.engine.job.read_command()
    for name in sorted(own.macros.keys() | target.macros.keys()):
        if own.macros.get(name) != target.macros.get(name) and (is_whole or _is_in_use(part, name)):
            yield Line(f"#undef {name}")
            if own.macros.get(name):
                yield Line(f"#define {own.macros[name]}")
    includes = part.engine.compiler.includes
    yield from (Line(path=path) for path in includes(own.users).forced if path not in includes(target).forced)


def _setting(part: Part, directive: Directive, *, is_whole: bool) -> list[Line]:
    """A #define, #undef or #pragma, if no condition skips it."""
    own = part.unit.scan.before.texts[0]
    if directive.keyword == "pragma":
        is_active = "".join(directive.rest.split()) in {"".join(pragma.split()) for pragma in own.pragmas}
        return [Line(directive.text)] if is_active and not directive.rest.startswith("message") else []
    bodies = {"".join(body.split()) for name, body in own.macros if name == directive.macro and body != UNDEFINED}
    if directive.keyword == "define":
        is_active = "".join(directive.rest.removeprefix(directive.macro).split()) in bodies
    else:
        is_active = directive.keyword == "undef" and (directive.macro, UNDEFINED) in own.macros
    # With a single header's `#define BOX_IMPLEMENTATION`, the list would repeat the owner's plain definitions.
    is_likely = _is_in_use(part, directive.macro) and not SECTION_MACRO.search(directive.macro)
    return [Line(directive.text)] if is_active and (is_whole or is_likely) else []


def _choices_of_macros(text: SourceText) -> dict[Directive, list[Directive]]:
    """For each directive of an #if that only sets macros, all of that #if. Another build may go another way."""
    found: dict[Directive, list[Directive]] = {}
    block, depth = [], 0
    for directive in text.directives:
        depth += directive.keyword.startswith("if")
        if depth:
            block.append(directive)
        depth -= directive.keyword == "endif"
        if block and not depth:
            if all(each.keyword.startswith(("if", "el", "endif", "define", "undef")) for each in block):
                found |= dict.fromkeys(block, block)
            block = []
    return found


def _inserted(part: Part, anchor: int) -> Iterator[Line]:
    for insertion in part.unit.scan.layout.insertions:
        if insertion.anchor == anchor:
            yield from (
                Line(text) if text else Line(path=insertion.path) for text in copies.insertion_lines(insertion, "")
            )


def _in_scopes(lines: list[Line], scopes: list[str]) -> list[Line]:
    opening = [Line('extern "C" {' if name == LINKAGE_BLOCK else f"namespace {name} {{") for name in scopes]
    return [*opening, *lines, *(Line("}") for _ in scopes)] if lines else []


def _include(part: Part, number: int, needed: set[str] | None) -> list[Line]:
    """`needed` is None if all includes are wanted."""
    owner, before = part.unit.owner, part.unit.scan.before
    include, graph = owner.text.includes[number], part.engine.copier.includes(owner)
    brought = [path for path, anchor in before.anchors.items() if anchor == number]
    path = graph.target(include, part.engine.reads.disk.logical(owner.path)) or "".join(brought[:1])
    lines = []
    # Another standard library may lack what this one happens to include.
    if path and (needed is None or graph.is_standard(path) or not needed.isdisjoint([path, *brought])):
        lines.append(Line(path=path, written=include))
    return [*lines, *_inserted(part, number)]


def lines_of(part: Part, *, is_whole: bool) -> list[Line]:
    """If not `is_whole`, only the includes and macros that its instances are likely to need."""
    owner, scan = part.unit.owner, part.unit.scan
    text, skimmer = owner.text, _skimmed(owner.text)
    needed = None if is_whole else _needed_files(part)
    numbers = {include.directive: number for number, include in enumerate(text.includes) if number in scan.before.marks}
    last = max((directive.offset for directive in numbers), default=0)
    if any(insertion.anchor == END for insertion in scan.layout.insertions):
        last = len(text.text)
    placed: list[tuple[int, list[Line]]] = []
    choices, written = _choices_of_macros(text), set[Directive]()
    for directive in text.directives:
        blocks = sorted(block for block in skimmer.blocks if block.start < directive.offset < block.end)
        scopes = [block.name for block in blocks if block.name is not None]
        if directive in numbers and len(scopes) == len(blocks):
            switches = [each for each in scan.layout.switches if each.anchor == numbers[directive]]
            lines = [Line(line, is_switch=True) for each in switches for line in copies.switch_lines(each)]
            placed.append((directive.offset, [*lines, *_in_scopes(_include(part, numbers[directive], needed), scopes)]))
        elif directive.offset < last:
            lines = _setting(part, directive, is_whole=is_whole)
            if lines and (block := choices.get(directive)):
                lines = [Line(each.text) for each in block] if block[0] not in written else []
                written.add(block[0])
            placed.append((directive.offset, lines))
    for found in skimmer.declarations if is_whole else ():
        if found.kind is Kind.USING and found.offset < last and not found.scope:
            placed.append((found.offset, [Line(f"using {' '.join(found.arguments).replace(' :: ', '::')};")]))
    middle = [line for _, lines in sorted(placed, key=lambda pair: pair[0]) for line in lines]
    return [*_from_options(part, is_whole=is_whole), *_inserted(part, FIRST_MARK), *middle, *_inserted(part, END)]


def joined(parts: Iterable[Part], *, is_whole: bool) -> list[Line]:
    """One owner's lines after the other's. A file that has been included is left out, and so is a switch."""
    lines: list[Line] = []
    earlier: set[str] = set()
    for part in parts:
        own = lines_of(part, is_whole=is_whole)
        if all(line in lines or line.path in earlier for line in own):
            continue
        repeated = {line for line in lines if line.is_switch}
        lines += [line for line in own if line not in repeated and not (line.path and _is_read(part, line, earlier))]
        earlier.update(line.path for line in own if line.path)
        earlier.update(each.path for each in part.unit.plan.definitions)
    return lines


def _is_read(part: Part, line: Line, earlier: set[str]) -> bool:
    """A header such as `pack_push.h` is meant to be included again and again."""
    if line.path not in earlier:
        return False
    if os.path.isabs(line.path) or not line.written:
        return True
    outline = part.engine.reads.outline(line.path)
    return outline.guard is not None or bool(outline.declarations)
