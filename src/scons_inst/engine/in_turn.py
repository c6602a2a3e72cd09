"""Definitions that a source's instances need in turn, where another source makes those instances.

    template <class T> T Queue<T>::pop() { return items.pop(); }        // Queue.tpp, with a Stack<T> items

a.cpp and b.cpp both call `Queue<int>::pop`, and a.cpp makes it. Only a.cpp's object shows that Stack.tpp is needed, yet
the promise puts that into b.cpp too. If it might matter there, b.cpp makes its own instances to find out.
"""

from collections.abc import Collection
from dataclasses import replace

from scons_inst.cache.compiles import Task
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.locate import placed_after
from scons_inst.engine.records import Definitions, Scan, Unit
from scons_inst.engine.scanner import DoesNotPreprocess


def doubt_about(instantiator: Instantiator, unit: Unit, of_others: Collection[Definitions]) -> Task[str]:
    """What the definitions that other sources read might do to this one. Empty if nothing."""
    plan, scan = unit.plan, unit.scan
    while True:
        added = {each.path for each in plan.extra}
        files = [d for d in of_others if d.header in scan.after and d.path not in scan.after and d.path not in added]
        if not files:
            break
        extra = [placed for each in files for placed in placed_after(each.header, [each.path], scan)]
        plan = replace(plan, extra=(*plan.extra, *extra))
        try:
            scan = yield from instantiator.scanner.scan(plan)
        except DoesNotPreprocess:
            return f"it does not preprocess with {files[0].path}"
    # The definitions that it has already count as its own text here.
    change = Scan(scan.layout, unit.scan.after, scan.after)
    for doubt in instantiator.doubts(unit.owner, change, has_instances=False):
        return doubt.text
    return ""
