"""The entries that a `templates` file lacks."""

import itertools
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from scons_inst.aips import additions, reader, tokens
from scons_inst.aips.additions import NewEntry
from scons_inst.aips.entries import Kind
from scons_inst.engine.builder import Style
from scons_inst.engine.facts import Facts
from scons_inst.engine.host import Host, Target
from scons_inst.engine.influence import Way, hooks_in
from scons_inst.engine.prelude import Line
from scons_inst.engine.reserved import instance_of
from scons_inst.engine.spelling import HELPERS
from scons_inst.engine.unit import Unit
from scons_inst.errors import InstError
from scons_inst.lists import advice
from scons_inst.lists.outcome import Change, Outcome
from scons_inst.lists.paths import IncludeNames
from scons_inst.lists.survey import Survey, survey
from scons_inst.typenames import tidy


def _may_come_first(unit: Unit, paths: list[str]) -> bool:
    """Whether the definitions mean the same before the source's headers as after them."""
    for party in unit.parties:
        files, reached = party.scene.files, party.context.includes.reach(paths)
        words = frozenset[str]().union(*(files[path].words for path in reached if path in files))
        own = frozenset[str]().union(*(files[path].words for path in paths if path in files))
        for path in party.context.headers.keys() - reached:
            for hook in hooks_in(files[path]):
                is_plain_overload = hook.way in (Way.OVERLOAD, Way.USING) and not hook.types and hook.name in own
                if is_plain_overload or hook.way is Way.DIRECTIVE or (hook.way is Way.MACRO and hook.name in words):
                    return False
    return True


def _definitions_first(unit: Unit) -> list[Line]:
    """The format's own order. Headers that the definitions bring along are left out."""
    lines, paths = unit.usual_includes(), unit.definitions
    if unit.hosts or not paths or not all(line.is_plain_include or line.path in paths for line in lines):
        return lines
    if not _may_come_first(unit, paths):
        return lines
    reached = unit.parties[0].context.includes.reach(paths)
    return [*(Line("", path) for path in paths), *(line for line in lines if line.path not in reached)]


def _their_includes_first(unit: Unit) -> list[Line]:
    """For a header that relies on what its definitions, or those of its bases, include."""
    includes = unit.parties[0].context.includes
    own = {to for path in unit.definitions for to, _ in includes.edges(path)[:1]}
    others = [to for path in unit.definitions for to, is_tested in includes.edges(path) if to and not is_tested]
    return [
        *(Line("", to, True) for to in dict.fromkeys(others) if own.isdisjoint(includes.reach([to]))),
        *unit.usual_includes(),
    ]


_STYLE = Style(
    guesses=False,
    splits=False,
    is_self_contained=False,
    is_for_people=True,
    is_plain_only=True,
    group_of=lambda request: f"{request.definitions} {request.chain[-1].needed_by[0]}",
    layouts=(_definitions_first, Unit.usual_includes, _their_includes_first),
)


def _is_unannounced(symbol: str, unit: Unit, found: Survey) -> bool:
    instance = instance_of(symbol)
    declared = [d for party in unit.parties for d in party.context.declarations(instance.path[-1])] if instance else []
    return found.shop.reserved.is_specialized(symbol) and not any(d.is_specialization for d in declared)


def _entries(unit: Unit, found: Survey, path: str) -> list[NewEntry]:
    """One for each class specialization or function."""
    request = unit.requests[0]
    command = found.commands[request]
    words = frozenset[str]().union(*(party.scene.words for party in unit.parties))
    spelling = IncludeNames(found.shop, command, os.path.dirname(path) or ".")
    includes = [line for line in unit.include_lines() if line.path or line.macro is not None or "include" in line.text]
    files = [spelling.on_path(line) for line in includes]
    unfit = [line.text for line in includes if line.macro is not None] + unit.command.differences(command, words)
    unfit += [r.spelling.line for r in unit.listed_requests if r.spelling and HELPERS in r.spelling.line]
    refusal = (
        f"inst: no entry of {path} can hold {tidy(request.instance.signature)}\n  needed by  {request.needed_by[0]}"
    )
    if unfit:
        raise InstError(f"{refusal}\n  the format cannot say `{unfit[0]}`; use a C++ list, or put it in a header")
    if lost := [line.path for line, name in zip(includes, files, strict=True) if not name]:
        raise InstError(f"{refusal}\n  `#include <...>` does not find {lost[0]}; add its folder to CPPPATH")
    by_scope = defaultdict(set)
    for each in unit.listed_requests:
        if each.spelling:
            scope = each.instance.scope if each.instance.is_member_of_template else each.instance.name
            by_scope[tidy(scope)].add(each.spelling.line)
    first, *headers = dict.fromkeys(filter(None, files))
    for symbol, guard in unit.guards.items():
        if guard in found.guards[unit] and _is_unannounced(symbol, unit, found):
            remedy = f"declare this in a header:\n    template <> {guard.spelling.declaration};"
            raise InstError(f"{refusal}\n  it would repeat a specialization of yours; {remedy}")
    return [NewEntry(first, tuple(headers), tuple(sorted(lines))) for _, lines in sorted(by_scope.items())]


def _key(declaration: str) -> tuple[str, ...]:
    return tokens.comparable(tokens.split(declaration.removesuffix(";")))


def plan(path: str, targets: Sequence[Target], host: Host, facts: Facts) -> Outcome:
    old = Path(path).read_bytes() if os.path.exists(path) else b""
    lines = [line for entry in reader.read(old, path).entries for line in entry.lines]
    present = {_key(line.text) for line in lines if line.kind is Kind.INSTANTIATION}
    found = survey(targets, host, facts, _STYLE)
    new = []
    for entry in itertools.chain.from_iterable(_entries(unit, found, path) for unit in found.units if not unit.hosts):
        if declarations := tuple(text for text in entry.declarations if _key(text) not in present):
            present.update(map(_key, declarations))
            new.append(NewEntry(entry.implementation, entry.headers, declarations))
    new.sort(key=lambda entry: (entry.implementation, entry.declarations))
    added = [text for entry in new for text in entry.declarations]
    change = Change(path, additions.with_entries(old, path, new), added, [], is_new=not os.path.exists(path))
    sources = [source for target in targets for source in target.all_sources]
    return Outcome([change], advice.lines_to_add(found.units, sources, found.shop))
