"""Instances that no list can hold, and the lines that make them inside a source of the user's."""

import os
from collections.abc import Sequence

from scons_inst.engine.host import Source
from scons_inst.engine.prelude import Line, joined
from scons_inst.engine.unit import Unit
from scons_inst.engine.workshop import Workshop
from scons_inst.features.lists.paths import IncludeNames


def _block(source: Source, reason: str, includes: Sequence[Line], lines: Sequence[str], shop: Workshop) -> str:
    path = shop.locator.origin(source.path)
    names = IncludeNames(shop, source.command, os.path.dirname(path) or ".")
    added = "".join(f"\n    {text}" for text in [*map(names.text, includes), *lines])
    return f"inst: some instances can be made only inside {path}, because {reason}\n  add to the end of {path}:{added}"


def _for_unit(unit: Unit, shop: Workshop) -> str:
    host, *others = unit.hosts
    [context] = shop.contexts.of_sources([host])
    known = {*context.headers, *context.standard_headers, host.path}
    wanted = [*(path for party in unit.parties for path in party.definitions), *unit.definitions]
    includes = [line for line in joined(unit.preludes) if line.is_plain_include and line.path not in known]
    includes += [
        Line("", path) for path in dict.fromkeys(wanted) if path not in known and not shop.homes.source_at(path)
    ]
    lines = sorted({request.spelling.line for request in unit.requests if request.spelling})
    reason = next(request.reason_to_host for request in unit.requests if request.reason_to_host)
    moved = "".join(f"\n  and first move what it needs from {source.path} into a header" for source in others)
    return _block(host, reason, list(dict.fromkeys(includes)), lines, shop) + moved


def lines_to_add(units: Sequence[Unit], sources: Sequence[Source], shop: Workshop) -> list[str]:
    reason = "a lambda or a local type is their argument"
    rescued = [_block(s, reason, [Line("", p) for p in s.rescued_with], [], shop) for s in sources if s.rescued_with]
    return list(dict.fromkeys([*rescued, *(_for_unit(unit, shop) for unit in units if unit.hosts)]))
