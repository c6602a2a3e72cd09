"""Whether a program might behave differently for what others have put into the objects that it shares."""

from scons_inst.binary.module import Kind, Module
from scons_inst.engine import state
from scons_inst.engine.builder import Builder
from scons_inst.engine.needs import Needs
from scons_inst.engine.request import Request
from scons_inst.engine.startup import runs_code_at_start
from scons_inst.engine.unit import Unit
from scons_inst.names.instance import instance_of


def _has_namesakes(needs: Needs, unit: Unit, made: Module) -> bool:
    """Whether the program has something of its own under a name that the others' headers define."""
    mine = set(needs.requests)
    own = {path for party in unit.parties if not mine.isdisjoint(party.requests) for path in party.scene.files}
    foreign = {outline for party in unit.parties for path, outline in party.scene.files.items() if path not in own}
    defined = {d.name for outline in foreign for d in outline.declarations if d.is_definition and not d.qualifier}
    defined -= {name for party in unit.parties if not mine.isdisjoint(party.requests) for name in party.scene.by_name}
    both = " ".join(made.defined & frozenset[str]().union(*(module.defined for module in needs.inputs.loaded)))
    return any(f"{len(name)}{name}" in both for name in defined)


def foreign_requests(needs: Needs) -> dict[Unit, set[Request]]:
    own = {(request.instance.signature, request.instance.overload) for request in needs.requests if not request.parent}
    mine = set(needs.requests)
    return {
        unit: {r for r in unit.requests if r not in mine and (r.instance.signature, r.instance.overload) not in own}
        for unit in needs.units
    }


def _loads_another_library(needs: Needs, made: Module) -> bool:
    """A linker leaves out a shared library that nothing refers to, and so whatever that runs at start-up."""
    inputs = needs.inputs
    libraries = [m for m in inputs.modules if m.kind is Kind.SHARED and not inputs.is_system(m)]
    wanted = (library for library in libraries if not library.defined.isdisjoint(made.undefined))
    return any(all(library.strong.isdisjoint(m.undefined) for m in inputs.loaded) for library in wanted)


def _runs_what_others_include(needs: Needs, unit: Unit) -> bool:
    """A header may set up its library at start-up, which is harmless only in a program that has that library."""
    mine = set(needs.requests)
    own = {o for party in unit.parties if not mine.isdisjoint(party.requests) for o in party.scene.files.values()}
    counters = set()
    for party in unit.parties:
        for outline in set(party.scene.files.values()) - own:
            if state.has_start_up_attribute(outline):
                return True
            counters |= state.counters(outline, party.scene.names)
    modules = [*needs.inputs.loaded, *(module for module in needs.inputs.modules if module.kind is Kind.SHARED)]
    marks = [f"{len(name)}{name}" for name in counters]
    return not all(any(mark in symbol for module in modules for symbol in module.defined) for mark in marks)


def is_unharmed(needs: Needs, builder: Builder, sources_of_others: set[str]) -> bool:
    if any(request.failure or not sources_of_others.isdisjoint(request.tried) for request in needs.requests):
        return False
    mine = set(needs.requests)
    places = {path: number for number, path in enumerate(needs.link_inputs())}
    for unit, foreign in foreign_requests(needs).items():
        made = builder.made(unit)
        others = (builder.made(other).undefined for other in needs.units if other is not unit and other.hosts)
        if foreign and any(
            instance_of(s) and not needs.inputs.definers(s) for undefined in others for s in undefined & made.defined
        ):
            return False
        # Of two copies the linker keeps the first.
        later = [other for other in needs.units if places[other.compiled.object] > places[unit.compiled.object]]
        elsewhere = {s for other in later for r in other.requests if r in mine for s in r.symbols}
        if any(r not in mine and not r.symbols.isdisjoint(elsewhere) for r in unit.requests):
            return False
        if _has_namesakes(needs, unit, made) or _runs_what_others_include(needs, unit):
            return False
        if not foreign:
            continue
        symbols = [symbol for request in foreign for symbol in request.symbols]
        if any(needs.is_taken(s) or any(s in module.strong for module in needs.inputs.definers(s)) for s in symbols):
            return False
        if any(map(runs_code_at_start, needs.inputs.pulled_by([made]))) or _loads_another_library(needs, made):
            return False
    return True
