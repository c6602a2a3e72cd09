"""What brings each module into a link."""

from collections import deque
from collections.abc import Iterable, Iterator

from scons_inst.binary.module import Kind, Module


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
        suppliers = _suppliers(modules)
        self._needs: dict[Module, dict[Module, str]] = {module: {} for module in modules}
        for module in modules:
            for symbol in sorted(module.undefined):
                if symbol in suppliers:
                    self._needs[module].setdefault(suppliers[symbol], symbol)
        needed = {supplier for needs in self._needs.values() for supplier in needs}
        self._reached_from: dict[Module, tuple[Module, str] | None] = {}
        self._spread(module for module in modules if "main" in module.defined)
        self._spread(module for module in modules if module not in needed)
        # What is left needs itself in a circle.
        for module in modules:
            self._spread([module])

    def _spread(self, roots: Iterable[Module]) -> None:
        queue = deque(root for root in roots if root not in self._reached_from)
        self._reached_from.update(dict.fromkeys(queue))
        while queue:
            module = queue.popleft()
            for supplier, symbol in self._needs[module].items():
                if supplier not in self._reached_from:
                    self._reached_from[supplier] = module, symbol
                    queue.append(supplier)

    def to(self, module: Module) -> Iterator[tuple[Module, str]]:
        """Each module that needs the one before, with the symbol that it needs."""
        while step := self._reached_from[module]:
            yield step
            module = step[0]
