"""Sources that cannot leave their instances to another owner.

    template <class T> T Queue<T>::pop() { return items.pop(); }        // Queue.tpp, with a Stack<T> items

a.cpp and b.cpp both call `Queue<int>::pop`, and a.cpp makes it. Only a.cpp's object shows that Stack.tpp is needed, yet
the promise puts that into b.cpp too. If it might matter there, b.cpp makes its own instances to find out. So does the
first source in the link to get start-up code from the definitions, such as that of <iostream>: its globals may need it.
"""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace

from scons_inst.cache.compiles import Compiler, Task
from scons_inst.cxx.effects import may_start_something
from scons_inst.cxx.preprocessed import MAIN
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.locate import placed_after
from scons_inst.engine.records import Definitions, Owner, Scan, Unit
from scons_inst.engine.scanner import DoesNotPreprocess

_log = logging.getLogger(__name__)


def _with_all_it_may_need(instantiator: Instantiator, unit: Unit, known: Collection[Definitions]) -> Task[Scan | None]:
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


def _doubt(instantiator: Instantiator, unit: Unit, scan: Scan | None, started: set[str]) -> str:
    """`started` are the files whose start-up code an earlier source has."""
    if not scan:
        return "it does not preprocess"
    # The definitions that it has already count as its own text here.
    for doubt in instantiator.doubts(unit.owner, Scan(scan.layout, unit.scan.after, scan.after), has_instances=False):
        return doubt.text
    # An object of its own has shown what the files that it read would start.
    for text in scan.after.beyond(unit.scan.after if unit.object else scan.before):
        if text.path != MAIN and text.path not in started and may_start_something(text.outline):
            return f"it is the first to read {text.path}, which may run code before main"
    return ""


def on_their_own(
    instantiator: Instantiator, compiler: Compiler, units: Sequence[Unit], relying: Sequence[Unit]
) -> set[Owner]:
    """Of those that are `relying` on others. `units` are all, in the order of the link."""
    known = {(each.header, each.path): each for unit in units if unit.object for each in unit.plan.definitions}
    tasks = [_with_all_it_may_need(instantiator, unit, known.values()) for unit in relying]
    scans = dict(zip(relying, compiler.run(tasks), strict=True))
    found, started = set[Owner](), set[str]()
    for unit in units:
        if unit in scans and (doubt := _doubt(instantiator, unit, scans[unit], started)):
            _log.info("%s: it makes its own instances: with what they may need, %s", unit.owner.name, doubt)
            found.add(unit.owner)
        started.update(unit.scan.after.includers)
    return found
