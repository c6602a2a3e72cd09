"""Sources that cannot leave their instances to another owner.

    template <class T> T Queue<T>::pop() { return items.pop(); }        // Queue.tpp, with a Stack<T> items

a.cpp and b.cpp both call `Queue<int>::pop`, and a.cpp makes it. Only a.cpp's object shows that Stack.tpp is needed, yet
the promise puts that into b.cpp too. If it might matter there, b.cpp makes its own instances to find out. So does a
source that would get a header of which no object shows that it has no start-up code, and the first source in the link
to get <iostream> or such a file of definitions: its globals may need it.
"""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace

from scons_inst.cache.compiles import Compiler, Task
from scons_inst.cxx.preprocessed import MAIN, FileText
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.locate import placed_after
from scons_inst.engine.placement import Origins
from scons_inst.engine.records import Definitions, Owner, Scan, Unit
from scons_inst.engine.scanner import DoesNotPreprocess
from scons_inst.names.instance import instance_of

_IOSTREAM = "_ZStL8__ioinit"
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


def _without_start_up(instantiator: Instantiator, unit: Unit) -> Task[list[FileText]]:
    """The texts that its object shows to start nothing. The variables of templates start where their instances are."""
    symbols = yield from instantiator.objects.start_up(unit)
    if symbols is None:
        return []
    symbols = [each for each in symbols if each != _IOSTREAM and not (each.startswith("_ZGV") and instance_of(each))]
    if not symbols:
        return unit.scan.after.texts
    origins = Origins(unit.scan, instantiator.own_symbols(unit.owner))
    return (
        [] if any(origins.file_of(each) is not None for each in symbols) else unit.scan.after.beyond(unit.scan.before)
    )


def _unproved(instantiator: Instantiator, unit: Unit, scan: Scan, started: set[str]) -> list[FileText]:
    """The texts that it would get, and whose start-up code would matter. An earlier source has `started` some files."""
    found = []
    # An object of its own has shown what the files that it read would start.
    for text in scan.after.beyond(unit.scan.after if unit.object else scan.before):
        if text.is_standard:
            matters = "static" in text.words and text.path not in started
        else:
            is_once = text.path in started and instantiator.locator.companions.is_definitions(text.path)
            matters = text.path != MAIN and not is_once
        if matters:
            found.append(text)
    return found


def _doubt(instantiator: Instantiator, unit: Unit, scan: Scan) -> str:
    # The definitions that it has already count as its own text here.
    doubts = instantiator.doubts(unit.owner, Scan(scan.layout, unit.scan.after, scan.after))
    return doubts[0].text if doubts else ""


def on_their_own(
    instantiator: Instantiator, compiler: Compiler, units: Sequence[Unit], relying: Sequence[Unit], *, is_first: bool
) -> set[Owner]:
    """Of those that are `relying` on others. `units` are all, in the order of the link.

    The `is_first` time, one source is enough for each header, since its object may clear that for the others.
    """
    known = {(each.header, each.path): each for unit in units if unit.object for each in unit.plan.definitions}
    tasks = [_with_all_it_may_need(instantiator, unit, known.values()) for unit in relying]
    scans = dict(zip(relying, compiler.run(tasks), strict=True))
    reasons: dict[Unit, str] = {}
    unproved: dict[Unit, list[FileText]] = {}
    started: set[str] = set()
    for unit in units:
        if scan := scans.get(unit):
            reasons[unit] = _doubt(instantiator, unit, scan)
            unproved[unit] = _unproved(instantiator, unit, scan, started)
        elif unit in scans:
            reasons[unit] = "it does not preprocess"
        started.update(unit.scan.after.includers)
    wanted = {text.identity for texts in unproved.values() for text in texts}
    cleared: set[tuple[str, int]] = set()
    for unit in units:
        if unit.object and any(
            text.identity in wanted and text.identity not in cleared for text in unit.scan.after.texts
        ):
            [texts] = compiler.run([_without_start_up(instantiator, unit)])
            cleared.update(text.identity for text in texts if not text.is_standard)
    for unit, texts in unproved.items():
        if left := [text for text in texts if text.identity not in cleared]:
            reasons[unit] = reasons[unit] or f"it reads {left[0].path}, which may run code before main"
            cleared.update(text.identity for text in left if is_first)
    for unit in filter(reasons.get, reasons):
        _log.info("%s: it makes its own instances: with what they may need, %s", unit.owner.name, reasons[unit])
    return {unit.owner for unit, reason in reasons.items() if reason}
