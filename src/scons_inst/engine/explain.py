"""The decisions about each instance, for `scons --debug=explain`.

inst: app: Stack<char, 100>::push(char)
  owner        main.cpp
  definitions  Stack.tpp, after the include of Stack.h
  placement    beside, in app.inst/templateInst_5f0c1e22ab.cpp, because nothing in it needs the source's own object
"""

import logging
from collections.abc import Iterable

from scons_inst.engine.records import END, Definitions, Unit

_log = logging.getLogger(__name__)


def _way_in(unit: Unit, definitions: Definitions) -> str:
    layout, path = unit.scan.layout, definitions.path
    insertion = next((each for each in layout.insertions if each.path == path), None)
    if definitions.switches:
        return f"{path}, through the switch {', '.join(definitions.switches)}"
    if path in unit.scan.before or path == unit.owner.name:
        return f"{path}, which the owner reads already"
    if not insertion:
        switches = ", ".join(switch.macro for switch in layout.switches)
        return f"{path}, through the switch {switches}" if switches else f"{path}, which other definitions include"
    if insertion.anchor == END:
        return f"{path}, at the end"
    if insertion.anchor != definitions.anchor:
        return f"{path}, after the last include, since it does not compile earlier"
    return f"{path}, after the include that brings {definitions.header}"


def _placement(unit: Unit) -> str:
    assert unit.compiled
    if unit.plan.is_in_place:
        return f"in place, in {unit.compiled.source}, because {unit.plan.reason}"
    if not unit.owner.source:
        return f"by itself, in {unit.compiled.source}, because no known source asks for it"
    if unit.objections:
        return f"beside, in {unit.compiled.source}, although {unit.objections[0]}"
    return f"beside, in {unit.compiled.source}, because it shares no state with the source and starts nothing"


def units(target: str, every: Iterable[Unit]) -> None:
    if not _log.isEnabledFor(logging.INFO):
        return
    for unit in filter(lambda each: each.compiled, every):
        if not unit.plan.owned:
            _log.info("%s: %s owns no instance, and is compiled %s", target, unit.owner.name, _placement(unit))
        for attempt in unit.plan.owned:
            is_guest = attempt.is_final and attempt.is_forced
            rows = [f"owner        {attempt.missing.needed_by[0] if is_guest else unit.owner.name}"]
            rows += [f"definitions  {_way_in(unit, each)}" for each in attempt.definitions or ()]
            if not attempt.definitions:
                rows.append(f"definitions  those that {unit.owner.name} reads")
            rows.append(f"placement    {'merged and ' if is_guest else ''}{_placement(unit)}")
            _log.info("%s: %s\n  %s", target, attempt.missing.name, "\n  ".join(rows))
