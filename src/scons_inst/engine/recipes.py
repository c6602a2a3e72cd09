"""How a target's generated objects were compiled, so that an edit inside function bodies need not rerun the loop."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, cast

from scons_inst.engine import state
from scons_inst.engine.basis import Basis, basis_of
from scons_inst.engine.facts import Facts, digest_of
from scons_inst.engine.record import RECIPES_NAME, save_json
from scons_inst.source.outline import Outline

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
    gists: dict[str, tuple[str, list[str]]]
    """For the files that may be edited: what the loop's decisions rested on, and their words."""
    share: float
    """How much of it the target asked for. A small object counts as wholly its own."""
    basis: Basis | None


def symbols_digest(modules: "Iterable[Module]") -> str:
    return digest_of([(sorted(m.strong), sorted(m.defined), sorted(m.undefined), m.has_initializer) for m in modules])


def places_digest(paths: Iterable[str], facts: Facts) -> str:
    return digest_of(list(map(facts.disk.real, paths)))


def gist(outline: Outline) -> str:
    return digest_of(outline.shape, state.mutable_state(outline), [d.arguments for d in state.variables(outline)])


def _basis(unit: "Unit", facts: Facts) -> Basis | None:
    """Worked out once for all the programs that share the unit."""
    known, key = facts.library.shared, ("basis", unit.compiled.stem)
    if key not in known:
        known[key] = basis_of(unit, facts)
    return cast(Basis | None, known[key])


def save_recipes(needs: "Needs", compiler: "Compiler", facts: Facts, fixed: Iterable[str] = ()) -> None:
    """Only if all can be compiled again with the plain command of one of the target's sources.

    `fixed` are the other generated objects, which no edit concerns.
    """
    numbers = {source.command: n for n, source in enumerate(needs.target.all_sources) if "command" in vars(source)}
    recipes, own = [], set(needs.requests)
    for unit in needs.units if all(unit.command in numbers for unit in needs.units) else ():
        added = {path: o for path, o in unit.added.items() if o.template_definitions}
        added |= {host.path: facts.outline(host.path) for host in unit.hosts}
        [made] = facts.modules(unit.compiled.object, noted=False)
        is_large = len(made.defined) >= _FEWEST_SYMBOLS
        recipe = Recipe(
            os.path.basename(unit.compiled.stem),
            numbers[unit.command],
            compiler.flags(unit.command),
            compiler.way_to_top,
            {path: facts.peek(path) for path in unit.compiled.files},
            places_digest(unit.compiled.files, facts),
            symbols_digest([made]),
            {path: (gist(outline), sorted(outline.words)) for path, outline in added.items()},
            len(own.intersection(unit.requests)) / len(unit.requests) if is_large else 1,
            _basis(unit, facts) if is_large and not compiler.toolchain(unit.command).is_clang else None,
        )
        recipes.append(recipe)
    names = [os.path.basename(path).removesuffix(".o") for path in fixed if recipes]
    recipes += [Recipe(name, 0, [], "", {}, "", "", {}, 1, None) for name in names]
    save_json(os.path.join(needs.target.folder, RECIPES_NAME), recipes)
