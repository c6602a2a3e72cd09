"""One compile for the instances of several owners, where a file of definitions may be compiled only once.

    static int count;                                       // next.tpp
    template <class T> int next() { return ++count; }

If a.cpp asks for `next<int>` and b.cpp for `next<long>`, both must count together. One source, the host, is compiled
in place with explicit instantiations for the other, its guest. That stands only if the code is what each gives alone.
"""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from scons_inst.binary.assembly import Assembly
from scons_inst.cache.compiles import Task
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.preprocessed import MAIN
from scons_inst.engine.compare import compare, whole_assembly
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.macro_changes import asking_about_the_optimiser, under_an_optimiser_pragma
from scons_inst.engine.placement import may_name_a_twin
from scons_inst.engine.records import END, Definitions, Owner, Plan, Unit, shown
from scons_inst.toolchain.command import CompileCommand

# Code is compared without optimisation, where options such as -fwrapv and -mfma leave no trace.
_OPTIMISER = re.compile(
    r"-Ofast|-m.*|-f(?!PI[CE]|pi[ce]|diagnostics|visibility|\w+-prefix-map|permissive|template-|lto).*"
)
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reference:
    """What one owner gives."""

    name: str
    assembly: Assembly
    roots: Sequence[str]
    started: frozenset[str]
    """What start-up code may name on its account."""


def reference_of_host(instantiator: Instantiator, unit: Unit) -> Task[Reference]:
    assembly = yield from instantiator.objects.assembly(unit.plan, unit.scan, unit.guards)
    started = assembly.started()
    return Reference(unit.owner.name, assembly, [*assembly.symbols, *started], frozenset(started))


def own_code(instantiator: Instantiator, owner: Owner) -> Task[Assembly]:
    """What its own object holds."""
    plan, scan = yield from instantiator.scanner.as_compiled(owner)
    return (yield from whole_assembly(instantiator.objects, plan, scan))


def reference_of_guest(instantiator: Instantiator, unit: Unit, *, was_compiled_whole: bool = False) -> Task[Reference]:
    """`unit` is compiled beside its owner. The owner's own start-up code stays in the owner's object.

    If the owner `was_compiled_whole` with its definitions, that may show the instances without another compile.
    """
    objects, assembly = instantiator.objects, None
    wanted = sorted(symbol for attempt in unit.plan.owned for symbol in attempt.missing.symbols)
    has_only_wanted = not any(each.spelling and each.spelling.is_whole_class for each in unit.plan.owned)
    if was_compiled_whole and has_only_wanted and not unit.guards:
        assembly = yield from whole_assembly(objects, unit.plan, unit.scan)
    if not assembly or not all(symbol in assembly for symbol in wanted):
        assembly = yield from objects.assembly(unit.plan, unit.scan, unit.guards)
    started = assembly.started()
    if started:
        started -= (yield from own_code(instantiator, unit.owner)).started()
    return Reference(unit.owner.name, assembly, [*wanted, *sorted(started)], frozenset(started))


def named_otherwise(instantiator: Instantiator, unit: Unit) -> Task[str]:
    """Why explicit instantiations would not give what the owner's own calls do. Empty if nothing shows that."""
    if unit.owner.command.is_optimised and (reason := under_an_optimiser_pragma(unit.scan.after)):
        return reason
    twins = [each for each in unit.plan.owned if may_name_a_twin(each.instance, unit.owner, unit.scan)]
    if not twins:
        return ""
    called = yield from whole_assembly(instantiator.objects, unit.plan, unit.scan)
    named = yield from instantiator.objects.assembly(unit.plan, unit.scan, unit.guards)
    for each in twins:
        if compare(called, sorted(each.missing.symbols), named).different:
            return f"an explicit instantiation would pick another overload of {each.missing.name}"
    return ""


def at_another_level(instantiator: Instantiator, unit: Unit, command: CompileCommand) -> str:
    """Why the instances might read otherwise under the command's -O option. Empty if nothing shows that."""
    if unit.owner.command.level == command.level:
        return ""
    reason = asking_about_the_optimiser(unit.scan.after, instantiator.reads)
    return reason and f"{reason}, and {unit.owner.name} is compiled at {unit.owner.command.level}, not {command.level}"


def under_other_options(instantiator: Instantiator, host: Unit, guest: Unit) -> str:
    """Why the host's compile might optimise the guest's code into something else. Empty if nothing shows that."""
    command = host.owner.command
    if not command.is_optimised:
        return at_another_level(instantiator, guest, command)
    for option in sorted(set(guest.owner.command.options(_OPTIMISER)) ^ set(command.options(_OPTIMISER))):
        return f"only one of it and {guest.owner.name} is compiled with {option}"
    return at_another_level(instantiator, guest, command) or under_an_optimiser_pragma(host.scan.after)


def extra_start_up(
    merged: Assembly, references: Sequence[Reference], is_started_anyway: Callable[[str], bool] = lambda guard: False
) -> str:
    """What the merged code would start that is on no owner's account, as a header's registrar. Empty if nothing."""
    allowed = frozenset[str]().union(*(reference.started for reference in references))
    # What is behind an allowed guard is allowed, although an owner's own start-up code may call the same functions.
    started = merged.started(lambda guard: guard in allowed or is_started_anyway(guard))
    extra = sorted(started - allowed, key=lambda symbol: (symbol in merged.bindings, symbol not in merged, symbol))
    return f"the start-up code of {shown(extra[0])} would run once more" if extra else ""


def _fault_in(merged: Assembly, references: Sequence[Reference]) -> tuple[str, int]:
    """How the merged code differs from that of the owners, if it does, and how many symbols were the same."""
    compared: set[str] = set()
    for reference in references:
        comparison = compare(reference.assembly, reference.roots, merged)
        compared |= comparison.compared
        if comparison.different:
            return f"{comparison} than in {reference.name}", len(compared)
    return extra_start_up(merged, references), len(compared)


def _needed_headers(guest: Unit) -> list[str]:
    """Those that declare its templates and their arguments."""
    before = guest.scan.before
    needed = {each.header for each in guest.plan.definitions}
    for attempt in guest.plan.owned:
        for word in attempt.instance.argument_words:
            needed.update(path for path, found in before.declarations(word) if found.kind is Kind.TYPE)
    return sorted(needed & before.includers.keys(), key=lambda path: before.finished.get(path, 0))


def _all_headers(guest: Unit) -> list[str]:
    before = guest.scan.before
    return [path for path, includers in before.includers.items() if includers[0] == MAIN and not path.startswith("<")]


def _plans(host: Plan, guests: Sequence[Unit]) -> Iterator[Plan]:
    """With few of the guests' headers, then with all."""
    for headers_of in (_needed_headers, _all_headers):
        plan = host
        for guest in guests:
            files = [*headers_of(guest), *(each.path for each in guest.plan.definitions)]
            first = len(plan.extra) + (1 << 20)
            extra = [Definitions(path, MAIN, END, rank) for rank, path in enumerate(files, first)]
            attempts = [replace(each, definitions=(), is_forced=True, is_final=True) for each in guest.plan.owned]
            plan = replace(plan, attempts=(*plan.attempts, *attempts), extra=(*plan.extra, *extra))
        yield plan


def merged(
    instantiator: Instantiator, host: Unit, guests: Sequence[Unit], references: Sequence[Reference]
) -> Task[Unit | str]:
    """The host's unit with the instances of the guests, or else why that will not do."""
    for guest in guests:
        if reason := under_other_options(instantiator, host, guest):
            return reason
    fault = ""
    quiet = replace(instantiator, warn=lambda text: None)
    for plan in _plans(host.plan, guests) if guests else [host.plan]:
        unit = yield from quiet.make(plan, host.scan)
        if failures := unit.plan.failures[len(plan.failures) :]:
            fault = fault or f"{failures[0].attempt.missing.name} does not compile there"
            continue
        assembly = yield from instantiator.objects.assembly(unit.plan, unit.scan, unit.guards)
        fault, count = _fault_in(assembly, references)
        if not fault:
            names = ", ".join(reference.name for reference in references)
            _log.info("%s: merged; %d symbols have the code that %s give them", host.owner.name, count, names)
            return unit
    return fault
