"""Which functions to move out of the sources of one link, by the cost model alone."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from scons_inst.engine.job import Source
from scons_inst.features.hoist import cost
from scons_inst.features.hoist.census import Census
from scons_inst.names.instance import instance_of

SMALLEST_OPTIMISED = 400
"""Bytes. Compilers inline functions well below this size, also those that are not declared inline."""
_RIVAL_OWNERS = 6


@dataclass(frozen=True)
class Selection:
    asked: dict[Source, set[str]]
    """The moved functions that each source would call."""
    owned: dict[Source, set[str]]
    saved: float
    spent: float

    @property
    def gain(self) -> float:
        return self.saved - self.spent

    @property
    def roots(self) -> set[str]:
        return set[str]().union(*self.asked.values())


class Selector:
    def __init__(self, census: Census, characters: Mapping[Source, int], *, is_optimised: bool) -> None:
        """`characters` are those that each source has once it is preprocessed."""
        self._census = census
        self._characters = characters
        self._is_optimised = is_optimised
        self.rates = cost.rates(is_optimised=is_optimised)
        self.worthy = set(filter(self._is_worthy, census.smallest))

    def _is_worthy(self, name: str) -> bool:
        census, copies = self._census, self._census.copies[name]
        if copies * self.rates.saved <= 1:
            return False
        if self._is_optimised and (census.smallest[name] < SMALLEST_OPTIMISED or name in census.cloned):
            return False
        reached = census.closure([name])
        saved = self.rates.saved * self.rates.of_code(census.sizes(reached))
        if saved * copies <= 3 * cost.of_lines(1, len(census.holdings)) or not census.tied.isdisjoint(reached):
            return False
        instance = instance_of(name)
        return bool(instance and instance.function and instance.is_nameable)

    def moving(self, moved: Collection[str]) -> Selection:
        """With the owners that a build would choose."""
        census, rates = self._census, self.rates
        splits = {source: census.split(source, moved) for source in census.holdings}
        asked = {source: called for source, (called, _) in splits.items() if called}
        saved = rates.saved * sum(rates.of_code(census.sizes(spared)) for _, spared in splits.values())
        roots = set[str]().union(*asked.values())
        owned, left, spent = {}, set(roots), cost.of_lines(len(roots), len(asked)) + cost.of_serving(len(asked))
        while left:
            owner = max(asked, key=lambda source: len(asked[source] & left))
            made = census.closure(asked[owner] & left) & census.holdings[owner].sizes.keys()
            owned[owner] = made & left
            spent += cost.of_owning(self._characters[owner]) + rates.of_code(census.sizes(made))
            left -= made
        return Selection(asked, owned, saved, spent)

    def best(self, excluded: Collection[str]) -> Selection:
        """All that one source holds is moved, then all that another holds, for as long as that gains more."""
        census, left = self._census, self.worthy.difference(excluded)
        moved, best = set[str](), None
        weights = {name: census.copies[name] * self.rates.of_code([census.smallest[name]]) for name in left}
        while left:
            held = [left & holding.sizes.keys() for holding in census.holdings.values()]
            held.sort(key=lambda names: -sum(map(weights.__getitem__, sorted(names))))
            trials = [(self.moving(moved | names), names) for names in held[:_RIVAL_OWNERS]]
            selection, names = max(trials, key=lambda trial: trial[0].gain)
            if best and selection.gain <= best.gain:
                break
            best, moved, left = selection, moved | names, left - names
        return best or self.moving(())
