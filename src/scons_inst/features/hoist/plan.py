"""One section in the making: which instances to move for a circle of sources, checked by compiling them."""

import functools
import os
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from scons_inst.binary.graph import Graph
from scons_inst.cxx.words import BUILTIN_WORDS, identifiers
from scons_inst.features.hoist import cost
from scons_inst.features.hoist.census import Census, calls_of
from scons_inst.features.hoist.common import Member, common_size, includes_for
from scons_inst.features.hoist.declarations import Speller
from scons_inst.features.hoist.offer import Offer
from scons_inst.features.hoist.staleness import unused
from scons_inst.features.hoist.unit import Unit, scene_of, standin_for
from scons_inst.names.instance import Instance, NameTooLarge, template_instance

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
SMALLEST_OPTIMISED = 400
"""Bytes. Compilers inline functions well below this size, also those that are not declared inline."""
_MOST_ROUNDS = 8
_OF_DEMANGLERS = BUILTIN_WORDS | {"__decltype", "decltype", "operator"}


@functools.cache
def _instance(symbol: str) -> Instance | None:
    try:
        instance = template_instance(symbol)
    except NameTooLarge:
        return None
    return instance if instance and instance.function and instance.is_nameable else None


class Plan:
    def __init__(self, members: Sequence[Member], census: Census, folder: str) -> None:
        self.members = tuple(members)
        self.includes = includes_for(members)
        self.declarations: dict[str, str] = {}
        self.objection: str | None = None
        self._census = census
        self._rates = cost.rates(is_optimised=census.is_optimised)
        self._copies = census.copies(members)
        self._targets = frozenset[str]().union(*(member.targets for member in members))
        self._excluded: set[str] = set()
        first = members[0].client
        standin = standin_for(folder, first.path, first.command)
        scene = scene_of(standin, self.includes)
        self._unit = Unit(standin, self.includes, scene) if scene else None
        self._is_worthy = functools.cache(self._judge)

    def _judge(self, name: str) -> bool:
        census, copies = self._census, self._copies[name]
        if not self._unit or name not in census.smallest or copies * self._rates.saved <= 1:
            return False
        if census.is_optimised and (census.smallest[name] < SMALLEST_OPTIMISED or name in census.cloned):
            return False
        saved = self._rates.saved * self._rates.of_code(census.sizes(census.closure([name])).values())
        instance = _instance(name) if saved * copies > 3 * cost.of_lines(1, len(self.members)) else None
        return instance is not None and identifiers(instance.signature) - _OF_DEMANGLERS <= self._unit.scene.words

    def _is_moved(self, name: str) -> bool:
        return name not in self._excluded and self._is_worthy(name)

    def roots(self) -> list[str]:
        return sorted(set().union(*(self._census.split(member, self._is_moved)[0] for member in self.members)))

    def lines(self) -> list[str]:
        """In the order of their names, which keeps a class's members together."""
        named = sorted(
            (instance.signature, text) for s, text in self.declarations.items() if (instance := _instance(s))
        )
        return list(dict.fromkeys(text for _, text in named))

    def spared(self, member: Member) -> set[str]:
        return self._census.split(member, self._is_moved)[1]

    def balance(self) -> tuple[float, float]:
        """The seconds that the sources would save, and those that the section would cost."""
        census, roots, members = self._census, self.roots(), self.members
        saved = sum(self._rates.of_code(census.sizes(self.spared(member)).values()) for member in members)
        preludes = len({member.client.directives or member for member in members})
        return saved * self._rates.saved, (
            self._rates.of_code(census.sizes(census.closure(roots)).values())
            + cost.of_lines(len(roots), len(members))
            + cost.of_serving(common_size(members), len(members), preludes, len(self._targets))
        )

    @property
    def gain(self) -> float:
        saved, spent = self.balance()
        return saved - spent

    def refusals(self, each: Mapper, offer: Offer | None = None) -> dict[Member, str]:
        """The sources in which the instances might mean something else, and why."""
        assert self._unit
        standin, scene = self._unit.standin, self._unit.scene
        words = list(standin.command.words)
        offer = offer or Offer(None, command=words, suits_archives=True, stored_scene=scene.stored())
        memory = os.path.dirname(standin.path)
        reasons = each(lambda member: member.client.objection(offer, memory), self.members)
        return {member: reason for member, reason in zip(self.members, reasons, strict=True) if reason}

    def _spelt_roots(self, speller: Speller) -> dict[str, str]:
        """A function that cannot be declared, such as an implicit destructor, makes way for those that it calls."""
        while True:
            roots = self.roots()
            failed = speller.unspellable(filter(None, map(_instance, roots)))
            declarations = {} if failed else speller.plain(roots)
            failed = failed or set(roots) - declarations.keys()
            if not failed:
                return declarations
            self._excluded |= failed

    def _unfit(self, unit: Unit, graph: Graph) -> set[str]:
        # Other sources in the same targets count too, since a link keeps one copy for all.
        linked = {s for s in self._census.holdings if isinstance(s, Member) and s.targets & self._targets}
        pieces = unit.immovable() | graph.reaching(self._census.unlike(graph, linked))
        if any(member.client.is_archived for member in self.members):
            pieces |= unit.demanding()
        # `(void)member;` has a static member initialised and leaves no reference to it.
        owners = {instance.scope for guard in unit.new_guards() if (instance := template_instance("_Z" + guard[4:]))}
        if owners:
            named = [(piece, _instance(name)) for name, piece in graph.defined.items()]
            pieces |= graph.reaching(piece for piece, instance in named if instance and instance.scope in owners)
        # A constructor's template arguments cannot be written, so its line may stand for another instance.
        strays = {instance.path for instance in map(_instance, unused(graph, self.declarations.keys())) if instance}
        misread = {s for s in self.declarations if (i := _instance(s)) and i.has_own_arguments and i.path in strays}
        return misread | {name for piece in pieces for name in piece.names}

    def _not_inlined(self, member: Member, declarations: Collection[str]) -> tuple[set[str], set[str]]:
        """The moved functions that this source would call more often than it does, and all that it would call."""
        trial = os.path.join(member.client.folder, "trial.o")
        if member.client.compile(list(declarations), trial).status:
            return set(), set()
        before, after = Graph(Path(member.object).read_bytes()), Graph(Path(trial).read_bytes())
        called = {name for piece in after.pieces for name in piece.needs}
        callers = {"", *before.defined}
        more = {name for caller, name in calls_of(after) - calls_of(before) if caller in callers}
        return called & more | called - before.defined.keys(), called

    def _lost_to_the_optimiser(self, graph: Graph, each: Mapper) -> set[str]:
        lines = self.lines()
        lost, called = zip(*each(lambda member: self._not_inlined(member, lines), self.members), strict=True)
        lost_pieces, used = ({graph.defined.get(name) for names in sets for name in names} for sets in (lost, called))
        return {
            name for name in self.declarations if graph.defined[name] in lost_pieces or graph.defined[name] not in used
        }

    def settle(self, each: Mapper) -> Offer | None:
        """Narrow the choice until all of it compiles to what the sources had. None if nothing worthwhile is left."""
        assert self._unit
        unit = self._unit
        speller = Speller(unit.standin, self.includes)
        for _ in range(_MOST_ROUNDS):
            self.declarations = self._spelt_roots(speller)
            if self.gain <= 0:
                return None
            unit.compile(self.lines())
            if not unit.graph:
                break
            failed = self._unfit(unit, unit.graph) | {
                name
                for name, text in self.declarations.items()
                if name not in unit.graph.defined or text not in unit.declarations
            }
            if failed.isdisjoint(self.declarations) and self._census.is_optimised:
                failed |= self._lost_to_the_optimiser(unit.graph, each)
            if failed.isdisjoint(self.declarations):
                offer = unit.offer(unit.declarations)
                self.objection = offer.objection
                return None if offer.objection else offer
            self._excluded |= failed
        self.objection = "no set of them was found that compiles to the same code by itself"
        return None
