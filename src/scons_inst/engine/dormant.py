"""Variables in a shared object that only other programs need. Their initialisers must not run in this one.

An initialiser is skipped when its guard is set, so the program is linked with guards that are set from the start.
"""

from collections.abc import Mapping
from functools import cache

from scons_inst.binary.graph import graph_of, reached
from scons_inst.binary.module import WEAK
from scons_inst.engine import state
from scons_inst.engine.builder import Builder
from scons_inst.engine.compiler import Compilation, Compiler
from scons_inst.engine.effects import Names
from scons_inst.engine.needs import Needs
from scons_inst.engine.request import Request
from scons_inst.engine.startup import initialised_data
from scons_inst.engine.unit import Party, Unit
from scons_inst.names.instance import instance_of
from scons_inst.render import render

Foreign = Mapping[Unit, set[Request]]
"""What other programs asked for, and this one did not."""


class Dormant:
    def __init__(self, builder: Builder, compiler: Compiler) -> None:
        self._builder = builder
        self._compiler = compiler
        self._graph = cache(graph_of)
        self._active = cache(self._find_active)
        self._untouched = cache(self._find_untouched)

    def _find_active(self, unit: Unit) -> dict[str, list[Party]]:
        """The guards of the variables whose initialisers may do something, with the parties that can name each."""
        names = Names.of({outline: None for party in unit.parties for outline in party.scene.files.values()})
        found = {}
        for guard in sorted(initialised_data(self._builder.made(unit))):
            variable = instance_of(guard)
            if not variable or not state.is_idle_at_start(variable, names):
                naming = [p for p in unit.parties if variable and all(map(p.scene.mentions, variable.path[-2:]))]
                found[guard] = naming or unit.parties
        return found

    def _find_untouched(self, unit: Unit, guard: str) -> set[str]:
        """The symbols that are there for the parties which cannot name the variable, and so do not use it."""
        graph, naming = self._graph(unit.compiled.object), self._active(unit)[guard]
        asked = {s for party in unit.parties if party not in naming for r in party.requests for s in r.symbols}
        pieces = reached(graph.defined[symbol] for symbol in asked & graph.defined.keys())
        return {name for piece in pieces for name in piece.names}

    def _can_be_set(self, unit: Unit, guard: str) -> bool:
        """Another definition must be able to take its place. That of a thread-local variable is not among the data."""
        is_alone = self._graph(unit.compiled.object).defined[guard].names == [guard]
        bindings = [symbol.binding for symbol in self._builder.made(unit).symbols if symbol.name == guard]
        return bool(bindings) and (is_alone or bindings == [WEAK]) and guard.isidentifier()

    def _may_be_used(self, unit: Unit, guard: str, needs: Needs) -> bool:
        graph, inputs = self._graph(unit.compiled.object), needs.inputs
        users = [module for module in [*inputs.modules, *inputs.indirect] if not inputs.is_system(module)]
        suspects = graph.defined.keys() - self._untouched(unit, guard)
        taken = {s for module in [*users, *map(self._builder.made, needs.units)] for s in suspects & module.undefined}
        # A library that has such a function, and not the variable, shows that the function does without it.
        variable = graph.defined.get("_Z" + guard.removeprefix("_ZGV"))
        return not all(map(inputs.definers, taken)) or variable in reached(map(graph.defined.__getitem__, taken))

    def _guards(self, needs: Needs, foreign: Foreign) -> list[str] | None:
        """Those to set in this program. None if it cannot be told whose a variable is."""
        own, others = set(), set()
        for unit in needs.units if any(foreign.values()) else ():
            for guard, naming in self._active(unit).items():
                if needs.inputs.definers(guard) or all(foreign[unit].isdisjoint(party.requests) for party in naming):
                    own.add(guard)
                elif unit.command.is_lto or not self._can_be_set(unit, guard) or self._may_be_used(unit, guard, needs):
                    return None
                else:
                    others.add(guard)
        return sorted(others - own)

    def objects(self, needs: Needs, foreign: Foreign) -> list[str] | None:
        """What to link before all else. None if the program cannot share after all."""
        guards = self._guards(needs, foreign)
        if not guards:
            return guards
        # Before C++17, inline variables are an extension.
        setter = Compilation(needs.units[0].command.with_flags("-w"), render("dormant.cpp.j2", guards=guards), [])
        self._compiler.step = None
        self._compiler.run([setter])
        return None if setter.status else [setter.object]
