"""The copies of each template instance, and which of them a link discards."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from scons_inst.binary.module import GLOBAL, LOCAL, Kind, Module, Symbol
from scons_inst.report.inputs import gather
from scons_inst.report.names import is_instance, name_of, other_variant, template_of
from scons_inst.report.terminal import progress


class Copy(NamedTuple):
    module: Module
    size: int
    is_discarded: bool


class Totals(NamedTuple):
    instances: int
    copies: int
    bytes: int
    discarded: int


@dataclass
class InstanceCost:
    """One function body or variable, under all its aliases."""

    symbol: str
    variant: str = ""
    """Set where a constructor or destructor has two bodies."""
    symbols: set[str] = field(default_factory=set)
    copies: list[Copy] = field(default_factory=list)
    linked_into: list[Module] = field(default_factory=list)
    """Programs and shared libraries that hold what is already counted in an object."""

    @property
    def name(self) -> str:
        return name_of(self.symbol) + self.variant

    @property
    def template(self) -> str:
        return template_of(self.symbol) or ""

    @property
    def each(self) -> int:
        """The size of the copy that is kept. Others differ where their sources had other flags."""
        return min(self.copies, key=lambda copy: copy.is_discarded).size

    @functools.cached_property
    def totals(self) -> Totals:
        discarded = sum(copy.size for copy in self.copies if copy.is_discarded)
        return Totals(1, len(self.copies), sum(copy.size for copy in self.copies), discarded)


@dataclass
class TemplateCost:
    name: str
    instances: list[InstanceCost]

    @functools.cached_property
    def totals(self) -> Totals:
        return _sum(self.instances)


@dataclass
class Report:
    modules: list[Module]
    notes: list[str]
    instances: list[InstanceCost]
    templates: list[TemplateCost]

    @property
    def totals(self) -> Totals:
        return _sum(self.instances)


def _sum(instances: list[InstanceCost]) -> Totals:
    return Totals(*map(sum, zip(Totals(0, 0, 0, 0), *(instance.totals for instance in instances), strict=True)))


def _bodies(module: Module, instances: set[str]) -> Iterable[list[Symbol]]:
    """The module's instances, each as the symbols at its address."""
    # Symbols of no type only name COMDAT groups, such as a constructor's C5.
    symbols = [s for s in module.symbols if s.section and s.name in instances and (s.type or s.binding != LOCAL)]
    bodies = defaultdict[object, list[Symbol]](list)
    for symbol in symbols:
        if module.is_lto:
            bodies[max(symbol.name, other_variant(symbol.name, module.defined) or "")].append(symbol)
        else:
            bodies[symbol.section, symbol.value, symbol.size].append(symbol)
    return bodies.values()


class _Link:
    """What a linker would keep of these objects, taken in order."""

    def __init__(self, objects: list[Module]) -> None:
        self._definers: dict[str, Module] = {}
        self._group_owners: dict[str, Module] = {}
        for module in reversed(objects):
            self._definers.update(dict.fromkeys(module.defined, module))
            self._group_owners.update(dict.fromkeys(module.groups.values(), module))
        for module in reversed(objects):
            self._definers.update(dict.fromkeys(module.strong, module))

    def keeps(self, module: Module, symbol: Symbol) -> bool:
        group = module.groups.get(symbol.section)
        if symbol.binding == LOCAL:
            return group is None or self._group_owners[group] is module
        # Two explicit specializations of one name can only be meant for different programs.
        return self._definers[symbol.name] is module or (
            symbol.binding == GLOBAL and group is None and not module.is_lto
        )


def _principal(aliases: list[Symbol]) -> str:
    """C2 rather than C1, since Clang often emits it alone; and never a compiler's `.localalias`."""
    return max(("." not in symbol.name, symbol.name) for symbol in aliases)[1]


def _costs(modules: list[Module], instances: set[str]) -> Iterator[InstanceCost]:
    link = _Link([module for module in modules if module.kind is Kind.OBJECT])
    costs: dict[str, InstanceCost] = {}
    compiled: dict[str, InstanceCost] = {}
    for module in progress(modules, "counting copies"):
        is_object = module.kind is Kind.OBJECT
        for aliases in _bodies(module, instances):
            names = [symbol.name for symbol in aliases]
            if not is_object and (counted := [compiled[name] for name in names if name in compiled]):
                for cost in counted:
                    if module not in cost.linked_into[-1:]:
                        cost.linked_into.append(module)
                continue
            key = _principal(aliases)
            if key not in costs:
                costs[key] = InstanceCost(key)
            # A local alias says nothing about whether the body is kept.
            deciding = [symbol for symbol in aliases if symbol.binding != LOCAL] or aliases
            is_discarded = is_object and not any(link.keeps(module, symbol) for symbol in deciding)
            costs[key].copies.append(Copy(module, aliases[0].size, is_discarded))
            costs[key].symbols.update(names)
            if is_object:
                compiled.update(dict.fromkeys(names, costs[key]))
    for key, cost in sorted(costs.items()):
        if other := other_variant(key, costs):
            cost.variant = " [base]" if key > other else " [complete]"
        yield cost


def measure(paths: Iterable[str], order: str = "discarded") -> Report:
    """The report on files and folders, largest first by the field of Totals that `order` names."""
    modules, notes = gather(paths)
    symbols: set[str] = set()
    for module in modules:
        symbols.update(symbol.name for symbol in module.symbols if symbol.section)
    instances = set(filter(is_instance, progress(symbols, "finding instances")))

    def rank(cost: InstanceCost | TemplateCost) -> tuple[int, int, int]:
        return -getattr(cost.totals, order), -cost.totals.bytes, -cost.totals.copies

    costs = sorted(_costs(modules, instances), key=rank)
    by_template = defaultdict[str, list[InstanceCost]](list)
    for cost in costs:
        by_template[cost.template].append(cost)
    templates = sorted((TemplateCost(name, members) for name, members in by_template.items()), key=rank)
    return Report(modules, notes, costs, templates)
