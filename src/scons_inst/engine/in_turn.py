"""Sources that cannot leave their instances to another owner.

    template <class T> T Queue<T>::pop() { return items.pop(); }        // Queue.tpp, with a Stack<T> items

a.cpp and b.cpp both call `Queue<int>::pop`, and a.cpp makes it. Only a.cpp's object shows that Stack.tpp is needed, yet
the promise puts that into b.cpp too. If it might matter there, b.cpp is checked with it, or makes its own instances.
So does the first source in the link to get <iostream>: its globals may need that.
"""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from scons_inst.binary.module import is_a_guard
from scons_inst.cache.compiles import Task
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.job import SharedInstances
from scons_inst.engine.locate import placed_after
from scons_inst.engine.records import END, Definitions, Owner, Scan, Unit, shown
from scons_inst.engine.scanner import DoesNotPreprocess
from scons_inst.names.instance import instance_of

_log = logging.getLogger(__name__)


def _with_known(instantiator: Instantiator, unit: Unit, known: Collection[Definitions]) -> Task[Scan | None]:
    """With the known definitions of every header that it comes to read. None if that does not preprocess."""
    plan, scan = unit.plan, unit.scan
    while True:
        added = {each.path for each in plan.extra}
        files = [d for d in known if d.header in scan.after and d.path not in scan.after and d.path not in added]
        if not files:
            return scan
        extra = [placed for each in files for placed in placed_after(each.header, [each.path], scan)]
        plan = replace(plan, extra=(*plan.extra, *extra))
        try:
            scan = yield from instantiator.scanner.scan(plan)
        except DoesNotPreprocess:
            return None


def with_all_they_may_need(
    instantiator: Instantiator, units: Sequence[Unit], relying: Sequence[Unit], shared: Sequence[SharedInstances]
) -> dict[Unit, Scan | None]:
    """For those of the units that are `relying` on the others, or on shared libraries."""
    pairs = [(each.header, each.path) for unit in units if unit.object for each in unit.plan.definitions]
    pairs += [(header, path) for library in shared for path, header in library.definitions.items()]
    known = [Definitions(path, header, END) for header, path in dict.fromkeys(pairs)]
    tasks = [_with_known(instantiator, unit, known) for unit in relying]
    return dict(zip(relying, instantiator.compiler.run(tasks), strict=True))


def _inline_variables(instantiator: Instantiator, unit: Unit) -> set[str]:
    """The guards of those that its definitions add. Clang sets them up only in an object that uses them."""
    own = instantiator.own_object(unit.owner)
    added = unit.module.defined - own.defined if unit.module and own else ()
    return {each for each in added if is_a_guard(each) and not instance_of(each)}


def _reason_in_its_code(instantiator: Instantiator, unit: Unit, scan: Scan | None) -> str:
    if not scan:
        return "it does not preprocess"
    # The definitions that it has already count as its own text here, since its instances may change too.
    rest = Scan(scan.layout, unit.scan.after, scan.after)
    return instantiator.own_code.reason_to_check(unit.owner, rest) if unit.object else ""


def _first_to_start(unit: Unit, scan: Scan, started: set[str]) -> str:
    """An earlier source of the link has `started` some files."""
    # An object of its own has shown what the files that it read would start.
    for text in scan.after.beyond(unit.scan.after if unit.object else scan.before):
        if text.is_standard and "static" in text.words and text.path not in started:
            return f"it is the first to read {text.path}, which runs code before main"
    return ""


def on_their_own(
    instantiator: Instantiator, units: Sequence[Unit], scans: Mapping[Unit, Scan | None], served_early: Collection[Unit]
) -> set[Owner]:
    """Of those that have `scans`. The units are all, in the order of the link.

    Those that are `served_early` rely only on shared libraries, whose start-up code runs before theirs.
    """
    found, started = set(), set[str]()
    still_to_come = set[str]().union(*(_inline_variables(instantiator, unit) for unit in units if scans))
    for unit in units:
        still_to_come -= _inline_variables(instantiator, unit) if still_to_come else set()
        reason = _reason_in_its_code(instantiator, unit, scans[unit]) if unit in scans else ""
        if (scan := scans.get(unit)) and unit not in served_early:
            reason = _first_to_start(unit, scan, started) or reason
            own = instantiator.own_object(unit.owner)
            if still_to_come and own and own.has_initializer:
                reason = f"its start-up code may need {shown(min(still_to_come))}, which a later object sets up"
        if reason:
            _log.info("%s: it makes its own instances: with what they may need, %s", unit.owner.name, reason)
            found.add(unit.owner)
        started.update(unit.scan.after.includers)
    return found
