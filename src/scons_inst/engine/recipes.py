"""How a target's generated objects were compiled, so that an edit inside function bodies need not rerun the loop."""

import os
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from scons_inst.cxx.outline import Outline
from scons_inst.engine import state
from scons_inst.engine.basis import Basis, basis_of
from scons_inst.engine.facts import Facts, digest_of
from scons_inst.engine.record import RECIPES_NAME, save_json

if TYPE_CHECKING:
    from scons_inst.binary.module import Module
    from scons_inst.engine.compiler import Compiler
    from scons_inst.engine.needs import Needs
    from scons_inst.engine.unit import Unit

_FEWEST_SYMBOLS = 500
"""A smaller object is always compiled again whole."""


class Recipe(NamedTuple):
    name: str
    """Of its source and object, without a suffix."""
    command: int
    """The source whose command compiles it, by its place in the target."""
    flags: list[str]
    way_to_top: str
    files: dict[str, str]
    places: str
    """A digest of where those files are, which a repository can change."""
    symbols: str
    gists: dict[str, tuple[str, list[str], list[str]]]
    """For the files that may be edited: a gist, their words, and those that name a header's file-local variable."""
    share: float
    """How much of it the target asked for. A small object counts as wholly its own."""
    basis: Basis | None


def symbols_digest(modules: "Iterable[Module]") -> str:
    return digest_of([(sorted(m.strong), sorted(m.defined), sorted(m.undefined), m.has_initializer) for m in modules])


def places_digest(paths: Iterable[str], facts: Facts) -> str:
    return digest_of(list(map(facts.disk.real, paths)))


def gist(outline: Outline, variables: Iterable[str]) -> str:
    """What the loop's decisions rested on."""
    uses = [state.uses_address(outline, name, is_array=is_array) for name in variables for is_array in (False, True)]
    return digest_of(outline.shape, state.mutable_state(outline), [d.arguments for d in state.variables(outline)], uses)


def _gists(unit: "Unit", facts: Facts) -> dict[str, tuple[str, list[str], list[str]]]:
    added = {path: o for path, o in unit.added.items() if o.template_definitions}
    added |= {host.path: facts.outline(host.path) for host in unit.hosts}
    things = {outline for party in unit.parties for _, outline in party.context.file_local_things}
    names = {d.name for outline in things for d in state.file_local_variables(outline)}
    named = {path: sorted(names & outline.words) for path, outline in added.items()}
    return {path: (gist(outline, named[path]), sorted(outline.words), named[path]) for path, outline in added.items()}


def _recipe(unit: "Unit", compiler: "Compiler", facts: Facts) -> Recipe:
    [made] = facts.modules(unit.compiled.object, noted=False)
    may_overlay = len(made.defined) >= _FEWEST_SYMBOLS and not compiler.toolchain(unit.command).is_clang
    return Recipe(
        os.path.basename(unit.compiled.stem),
        0,
        compiler.flags(unit.command),
        compiler.way_to_top,
        {path: facts.peek(path) for path in unit.compiled.files},
        places_digest(unit.compiled.files, facts),
        symbols_digest([made]),
        _gists(unit, facts),
        1,
        basis_of(unit, facts) if may_overlay else None,
    )


class Recipes:
    """Each is worked out once, for all the programs that share its unit."""

    def __init__(self, compiler: "Compiler", facts: Facts) -> None:
        self._facts = facts
        self._of_unit = cache(lambda unit: _recipe(unit, compiler, facts))

    def save(self, needs: "Needs", fixed: Iterable[str] = ()) -> None:
        """Only if all can be compiled again with the plain command of one of the target's sources.

        `fixed` are the other generated objects, which no edit concerns.
        """
        sources = needs.target.all_sources
        numbers = {source.command: n for n, source in enumerate(sources) if "command" in vars(source)}
        recipes, own = [], set(needs.requests)
        for unit in needs.units if all(unit.command in numbers for unit in needs.units) else ():
            is_large = len(self._facts.modules(unit.compiled.object, noted=False)[0].defined) >= _FEWEST_SYMBOLS
            share = len(own.intersection(unit.requests)) / len(unit.requests) if is_large else 1
            recipes.append(self._of_unit(unit)._replace(command=numbers[unit.command], share=share))
        names = [os.path.basename(path).removesuffix(".o") for path in fixed if recipes]
        recipes += [Recipe(name, 0, [], "", {}, "", "", {}, 1, None) for name in names]
        save_json(os.path.join(needs.target.folder, RECIPES_NAME), recipes)
