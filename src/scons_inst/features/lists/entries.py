"""The entries that a `templates` file lacks."""

import itertools
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from scons_inst.aips import additions, reader, tokens
from scons_inst.aips.additions import NewEntry
from scons_inst.aips.entries import Kind
from scons_inst.cxx.declaration import Declaration
from scons_inst.engine.facts import Facts
from scons_inst.engine.hooks import Way, hook_of, hooks_in
from scons_inst.engine.host import Host, Target
from scons_inst.engine.prelude import Line
from scons_inst.engine.unit import Unit
from scons_inst.engine.workshop import Style
from scons_inst.errors import InstError
from scons_inst.features.lists import advice
from scons_inst.features.lists.outcome import Change, Outcome
from scons_inst.features.lists.paths import IncludeNames
from scons_inst.features.lists.survey import Survey, survey
from scons_inst.names.instance import instance_of
from scons_inst.names.spelling import HELPERS
from scons_inst.names.typenames import tidy
from scons_inst.render import decode


def _opens_their_namespace(found: Declaration, definitions: Sequence[Declaration]) -> bool:
    """A using-directive for the namespace that the definitions are in shows them nothing new."""
    if found.scope or found.arguments[:1] != ("namespace",):
        return False
    opened = tuple(word for word in found.arguments[1:] if word != "::")
    return bool(definitions) and all(d.namespace[: len(opened)] == opened for d in definitions)


def _may_come_first(unit: Unit, paths: list[str]) -> bool:
    """Whether the definitions mean the same before the source's headers as after them."""
    for party in unit.parties:
        files, reached = party.scene.files, party.context.includes.reach(paths)
        words = frozenset[str]().union(*(files[path].words for path in reached if path in files))
        own = frozenset[str]().union(*(files[path].words for path in paths if path in files))
        defined = [d for path in paths if path in files for d in files[path].template_definitions]
        for path in party.context.headers.keys() - reached:
            idle = [hook_of(d) for d in files[path].declarations if _opens_their_namespace(d, defined)]
            for hook in (hook for hook in hooks_in(files[path]) if hook not in idle):
                is_plain_overload = hook.way in (Way.OVERLOAD, Way.USING) and not hook.types and hook.name in own
                if is_plain_overload or hook.way is Way.DIRECTIVE or (hook.way is Way.MACRO and hook.name in words):
                    return False
    return True


def _definitions_first(unit: Unit) -> list[Line]:
    """The format's own order. Headers that the definitions bring along are left out."""
    lines, paths = unit.usual_includes(), unit.definitions
    is_plain = all(line.is_plain_include or line.path in paths or line.macro for line in lines)
    if unit.hosts or not paths or not is_plain or not _may_come_first(unit, paths):
        return lines
    reached = unit.parties[0].context.includes.reach(paths)
    macros, others = [line for line in lines if line.macro], [line for line in lines if not line.macro]
    return [*macros, *(Line("", path) for path in paths), *(line for line in others if line.path not in reached)]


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


def _unsayable(unit: Unit, found: Survey) -> list[str]:
    """What the unit's meaning rests on, beyond includes and plain declarations."""
    settings = [line for line in unit.include_lines() if line.macro is not None]
    read = [decode(found.shop.facts.read(path)) for path in unit.compiled.files] if settings else []
    # A macro that no header names is the source's own affair.
    unfit = [line.text for line in settings if not line.macro or any(line.macro in text for text in read)]
    words = frozenset[str]().union(*(party.scene.words for party in unit.parties))
    unfit += unit.command.differences(found.commands[unit.requests[0]], words)
    return unfit + [r.spelling.line for r in unit.listed_requests if r.spelling and HELPERS in r.spelling.line]


def _refusal(unit: Unit, path: str, cause: str) -> InstError:
    request = unit.requests[0]
    name = tidy(request.instance.signature)
    return InstError(f"inst: no entry of {path} can hold {name}\n  needed by  {request.needed_by[0]}\n  {cause}")


def _files(unit: Unit, found: Survey, path: str) -> list[str]:
    """An entry's includes have no conditions, so it names only those that were read."""
    names = IncludeNames(found.shop, found.commands[unit.requests[0]], os.path.dirname(path) or ".")
    read, files = set(unit.compiled.files), []
    for line in unit.include_lines():
        if line.path and (line.is_plain_include or not line.text or line.path in read):
            if not (name := names.on_path(line)):
                raise _refusal(unit, path, f"`#include <...>` does not find {line.path}; add its folder to CPPPATH")
            files.append(name)
    return list(dict.fromkeys(files))


def _entries(unit: Unit, found: Survey, path: str) -> list[NewEntry]:
    """One for each class specialization or function."""
    if unfit := _unsayable(unit, found):
        raise _refusal(unit, path, f"the format cannot say `{unfit[0]}`; use a C++ list, or put it in a header")
    for symbol, guard in unit.guards.items():
        if guard in found.guards[unit] and _is_unannounced(symbol, unit, found):
            remedy = f"declare this in a header:\n    template <> {guard.spelling.declaration};"
            raise _refusal(unit, path, f"it would repeat a specialization of yours; {remedy}")
    by_scope = defaultdict(set)
    for each in unit.listed_requests:
        if each.spelling:
            scope = each.instance.scope if each.instance.is_member_of_template else each.instance.name
            by_scope[tidy(scope)].add(each.spelling.line)
    first, *headers = _files(unit, found, path)
    return [NewEntry(first, tuple(headers), tuple(sorted(lines))) for _, lines in sorted(by_scope.items())]


def _key(declaration: str) -> tuple[str, ...]:
    return tokens.comparable(tokens.split(declaration.removesuffix(";")))


def plan(path: str, targets: Sequence[Target], host: Host, facts: Facts) -> Outcome:
    old = Path(path).read_bytes() if os.path.exists(path) else b""
    # An entry that holds a condition may be switched off, so it is no proof that its lines are there.
    entries = [e for e in reader.read(old, path).entries if all(line.kind is not Kind.CONDITION for line in e.lines)]
    lines = [line for entry in entries for line in entry.lines]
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
