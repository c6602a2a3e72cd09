"""Sources that cannot leave their instances to another owner.

    template <class T> T Queue<T>::pop() { return items.pop(); }        // Queue.tpp, with a Stack<T> items

a.cpp and b.cpp both call `Queue<int>::pop`, and a.cpp makes it. Only a.cpp's object shows that Stack.tpp is needed, yet
the promise puts that into b.cpp too. If it might matter there, b.cpp is checked with it, or makes its own instances.
So does a source whose globals may need what an owner sets up, such as <iostream> or a header's constant.
"""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from scons_inst.binary.module import is_a_guard
from scons_inst.cache.compiles import Task
from scons_inst.cxx import filenames
from scons_inst.cxx.preprocessed import MAIN, Preprocessed
from scons_inst.engine.declaring import placed_after
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.job import SharedInstances
from scons_inst.engine.records import END, Definitions, Owner, Scan, Unit, shown
from scons_inst.engine.scanner import DoesNotPreprocess
from scons_inst.names.instance import instance_of

_log = logging.getLogger(__name__)


def _with_known(instantiator: Instantiator, unit: Unit, known: Collection[Definitions]) -> Task[Scan | None]:
    """With the known definitions of every header that it comes to read. None if that does not preprocess."""
    plan, scan = unit.plan, unit.scan
    while True:
        added = {each.path for each in plan.extra}
        files = [d for d in known if d.header in scan.after and not d.is_read_in(scan) and d.path not in added]
        if not files:
            return scan
        extra = [replace(placed_after(d.header, [d.path], scan)[0], switches=d.switches) for d in files]
        plan = replace(plan, extra=(*plan.extra, *extra))
        try:
            scan = yield from instantiator.scanner.scan(plan)
        except DoesNotPreprocess:
            return None


def _included_by_hand(before: Preprocessed) -> Iterator[tuple[str, str]]:
    """The headers whose files of definitions the source reads by itself, each with such a file."""
    by_stem = defaultdict(list)
    for header in filter(filenames.is_header, before.headers):
        by_stem[filenames.stem(header)].append(header)
    for path in before.headers:
        namesakes = by_stem[filenames.stem(path)]
        if MAIN not in before.includers[path] and not set(namesakes).isdisjoint(
            before.ancestors(before.includers[path][0])
        ):
            continue
        if filenames.may_hold_definitions(path, namesakes):
            yield from ((header, path) for header in namesakes if header != path)


def with_all_they_may_need(
    instantiator: Instantiator, units: Sequence[Unit], relying: Sequence[Unit], shared: Sequence[SharedInstances]
) -> dict[Unit, Scan | None]:
    """For those of the units that are `relying` on the others, or on shared libraries."""
    known = [each for unit in units if unit.object for each in unit.plan.definitions]
    known += [each for source in instantiator.holders.sources for each in Definitions.of_rescued(source)]
    pairs = [pair for unit in units if unit.object and relying for pair in _included_by_hand(unit.scan.before)]
    pairs += [(header, path) for library in shared for path, header in library.definitions.items()]
    for header, path in pairs:
        switches = instantiator.reads.outline(path).section_switches if path == header else ()
        known.append(Definitions(path, header, END, switches=tuple(sorted(switches))))
    known = list(dict.fromkeys(replace(each, anchor=END, rank=0) for each in known))
    tasks = [_with_known(instantiator, unit, known) for unit in relying]
    return dict(zip(relying, instantiator.compiler.run(tasks), strict=True))


def _set_up_by(unit: Unit) -> set[str]:
    """The standard headers that run code before main in its object, and the guards of its inline variables."""
    guards = filter(is_a_guard, unit.module.defined if unit.module else ())
    headers = {text.path for text in unit.scan.after.texts if text.is_standard and "static" in text.words}
    return headers | {each for each in guards if not instance_of(each)}


def _variables_of_owners(instantiator: Instantiator, units: Sequence[Unit], relying: Collection[Unit]) -> set[str]:
    """The file-local variables, such as a header's `const std::string`, that instances use on others' behalf."""

    def has_start_up_code(unit: Unit) -> bool:
        own = instantiator.own_object(unit.owner)
        return bool(own and (own.has_own_start_up or own.is_lto))

    attempts = [each for unit in filter(has_start_up_code, relying) for each in unit.plan.attempts if not each.is_owned]
    wanted = {symbol for each in attempts for symbol in each.missing.symbols}
    tasks = []
    for unit in filter(has_start_up_code, units):
        # Instances that use such a variable are never compiled beside their owner.
        if unit.plan.is_in_place and unit.module and (made := sorted(wanted & unit.module.defined)):
            tasks.append(instantiator.objects.contents(unit, frozenset(), made))
    return {symbol for contents in instantiator.compiler.run(tasks) for symbol in contents.state}


def _needed_at_start_up(instantiator: Instantiator, unit: Unit, set_up_by_owners: set[str], variables: set[str]) -> str:
    """The order of objects is not relied on: archives and LTO have their own."""
    own = instantiator.own_object(unit.owner)
    if not own or not (own.has_initializer or own.is_lto):
        return ""
    lacked = {each for each in set_up_by_owners - own.defined if each not in unit.scan.before}
    if variables:
        lacked |= variables if own.is_lto else variables & instantiator.own_symbols(unit.owner)
    return f"its start-up code may need {shown(min(lacked))}, which another object sets up" if lacked else ""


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
    set_up_by_owners = set[str]().union(*(_set_up_by(unit) for unit in units if unit.object and scans))
    variables = _variables_of_owners(instantiator, units, scans)
    for unit in units:
        reason = _reason_in_its_code(instantiator, unit, scans[unit]) if unit in scans else ""
        if (scan := scans.get(unit)) and unit not in served_early:
            reason = (
                _first_to_start(unit, scan, started)
                or _needed_at_start_up(instantiator, unit, set_up_by_owners, variables)
                or reason
            )
        if reason:
            _log.info("%s: it makes its own instances: with what they may need, %s", unit.owner.name, reason)
            found.add(unit.owner)
        started.update(unit.scan.after.includers)
    return found
