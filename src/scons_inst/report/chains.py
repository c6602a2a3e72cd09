"""What brings each module into a link."""

from collections.abc import Iterable, Iterator

from scons_inst.binary.module import Kind, Module
from scons_inst.binary.resolution import pulled_in


def _suppliers(modules: list[Module]) -> dict[str, Module]:
    """The first to define each symbol: strong definitions go before weak ones, and objects before libraries."""
    objects = [module for module in modules if module.kind is Kind.OBJECT]
    suppliers: dict[str, Module] = {}
    for module in reversed([*objects, *(module for module in modules if module.kind is Kind.SHARED)]):
        suppliers.update(dict.fromkeys(module.defined, module))
    for module in reversed(objects):
        suppliers.update(dict.fromkeys(module.strong, module))
    return suppliers


class Chains:
    """For each module, a shortest way to it from `main`, or else from a module that nothing needs."""

    def __init__(self, modules: list[Module]) -> None:
        self._suppliers = _suppliers(modules)
        needed: set[Module | None] = set()
        for module in modules:
            needed.update(map(self._suppliers.get, module.undefined))
        self._reached_from: dict[Module, tuple[Module, str] | None] = {}
        self._spread(module for module in modules if "main" in module.defined)
        self._spread(module for module in modules if module not in needed)
        # What is left needs itself in a circle.
        for module in modules:
            self._spread([module])

    def _spread(self, roots: Iterable[Module]) -> None:
        new_roots = [root for root in roots if root not in self._reached_from]
        self._reached_from.update(pulled_in(new_roots, self._new_supplier))

    def _new_supplier(self, user: Module, symbol: str) -> Iterator[Module]:
        supplier = self._suppliers.get(symbol)
        if supplier is not None and supplier not in self._reached_from:
            yield supplier

    def to(self, module: Module) -> Iterator[tuple[Module, str]]:
        """Each module that needs the one before, with the symbol that it needs."""
        while step := self._reached_from[module]:
            yield step
            module = step[0]
