"""templateInst.cpp and its numbered companions."""

import itertools
import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from scons_inst.engine.compiler import Compilation
from scons_inst.engine.facts import Facts
from scons_inst.engine.host import Host, Target
from scons_inst.engine.unit import Unit
from scons_inst.engine.workshop import Style
from scons_inst.errors import InstError
from scons_inst.features.lists import advice, names
from scons_inst.features.lists.outcome import Change, Outcome
from scons_inst.features.lists.paths import IncludeNames
from scons_inst.features.lists.survey import Survey, survey
from scons_inst.names.spelling import helpers_for
from scons_inst.names.typenames import tidy
from scons_inst.render import decode, encode, render
from scons_inst.toolchain import diagnostics

_STYLE = Style(guesses=False, splits=False, is_self_contained=False, is_for_people=True)


def _macro_lines(unit: Unit, found: Survey) -> list[str]:
    """What the asking sources get from their own options, and the list would not get from the target's."""
    words = frozenset[str]().union(*(party.scene.words for party in unit.parties))
    request = unit.requests[0]
    own, lines = unit.command.macros, []
    for option in unit.command.differences(found.commands[request], words):
        name = re.split(r"[=(]", option[2:])[0]
        if option.startswith("-include") and option[9:] in unit.command.forced_includes:
            continue
        if option[:2] not in ("-D", "-U"):
            raise InstError(
                f"inst: no list can hold {tidy(request.instance.signature)}\n  needed by  {request.needed_by[0]}\n"
                f"  that object and the target differ in {option}; give both the same option"
            )
        lines += [f"#undef {name}", *([f"#define {own[name]}"] if name in own else [])]
    return list(dict.fromkeys(lines))


def _groups(unit: Unit) -> list[list[str]]:
    """The lines of each template, sorted by instance."""
    spelt = {request.spelling.line: request.instance for request in unit.listed_requests if request.spelling}
    order = sorted(spelt, key=lambda line: (spelt[line].template, tidy(spelt[line].signature), line))
    return [list(lines) for _, lines in itertools.groupby(order, key=lambda line: spelt[line].template)]


def _text(unit: Unit, found: Survey, folder: str) -> str:
    command = found.commands[unit.requests[0]]
    spelling = IncludeNames(found.shop, command, folder)
    includes = found.shop.compiler.includes(unit.command)
    forced = [
        f'#include "{os.path.relpath(p, folder)}"'
        for p in includes.forced
        if p not in found.shop.compiler.includes(command).forced
    ]
    groups = [sorted(guard.line for guard in found.guards[unit]), *_groups(unit)]
    lines = [line for group in groups for line in group]
    head = [*_macro_lines(unit, found), *forced, *map(spelling.text, unit.include_lines())]
    return render(
        "list.cpp.j2", mark=names.MARK, includes=head, groups=list(filter(None, groups)), **helpers_for(lines)
    )


def _verify(texts: dict[Unit, str], found: Survey, folder: str, path: str) -> None:
    """Compile each as the project will, unless that is how it has been compiled already."""
    shop = found.shop
    checks = {
        unit: Compilation(found.commands[unit.requests[0]].with_flags("-iquote", folder), text, unit.compiled.roots)
        for unit, text in texts.items()
        if found.commands[unit.requests[0]] != unit.command
    }
    shop.compiler.run(list(checks.values()))
    for unit, compiled in checks.items():
        if compiled.status:
            raise InstError(
                f"inst: {path} would not compile with the options of its target, which differ from those of "
                f"{unit.requests[0].needed_by[0]}:\n{diagnostics.for_user(compiled.output, compiled.source)}\n"
                "  give the target the include folders and options of that object"
            )


def _code_lines(text: str) -> dict[str, str]:
    """Keyed so that spacing and line ends make no difference. Helper templates count with the lines that use them."""
    code = re.sub(r"(?ms)^namespace scons_inst_ \{\s*$.*?^\}", "", text.partition(names.MARK)[2].partition("\n")[2])
    lines = (line.strip() for line in re.sub(r"(?m)^\s*//.*", "", code).splitlines())
    return {"".join(line.split()): line for line in lines if line}


def _change(path: str, text: str | None) -> Change:
    if os.path.lexists(path) and not names.is_ours(path):
        raise InstError(f"inst: {path} was not written by `scons inst`, so it is left alone; move it, or set INST_FILE")
    stored = Path(path).read_bytes() if os.path.exists(path) else b""
    old = decode(stored)
    before, after = _code_lines(old), _code_lines(text or "")
    added = [line for key, line in after.items() if key not in before]
    removed = [line for key, line in before.items() if key not in after]
    if not added and not removed:
        # The order of the includes has a meaning, and that of the instances has none.
        moved = [(a, b) for a, b in zip(before, after, strict=True) if a != b and "#" in (a[0], b[0])]
        added, removed = [after[b] for _, b in moved], [before[a] for a, _ in moved]
    if text is None:
        return Change(path, None, added, removed)
    # What the user put above the mark, such as a licence, stays.
    heading = stored.partition(encode(names.MARK))[0]
    text = text.replace("\n", "\r\n") if "\r\n" in old else text
    return Change(path, heading + encode(text), added, removed, is_new=not old)


def plan(path: str, targets: Sequence[Target], in_use: Collection[str], host: Host, facts: Facts) -> Outcome:
    """`in_use` are the files of the list that the project names as sources. They are emptied, not deleted."""
    found = survey(targets, host, facts, _STYLE)
    folder = os.path.dirname(path) or "."
    units = sorted(
        (unit for unit in found.units if not unit.hosts), key=lambda unit: (-len(unit.requests), _groups(unit))
    )
    texts = {unit: _text(unit, found, folder) for unit in units}
    _verify(texts, found, folder, path)
    wanted: dict[str, str | None] = {names.numbered(path, n): text for n, text in enumerate(texts.values(), 1)}
    empty = render("list.cpp.j2", mark=names.MARK, includes=[], groups=[], **helpers_for([]))
    present = (
        [os.path.normpath(os.path.join(folder, name)) for name in os.listdir(folder)] if os.path.isdir(folder) else []
    )
    for other in sorted({*present, *in_use} - wanted.keys()):
        if names.number_of(other, path) and (names.is_ours(other) or not os.path.lexists(other)):
            wanted[other] = empty if other in in_use or other == path else None
    sources = [source for target in targets for source in target.all_sources]
    return Outcome([_change(*each) for each in wanted.items()], advice.lines_to_add(found.units, sources, found.shop))
