"""Which modules a link pulls in, and who pulled them.

A linker takes a member from an archive only if something that it already holds needs one of the member's symbols.
If `main.o` calls `top()`, which `libx.a(top.o)` defines, the answer is:

    {main.o: None, libx.a(top.o): (main.o, "_Z3topv")}
"""

from collections import deque
from collections.abc import Callable, Iterable

from scons_inst.binary.module import Module


def _undefined(module: Module) -> list[str]:
    return sorted(module.undefined)


def pulled_in(
    roots: Iterable[Module],
    supplier: Callable[[Module, str], Iterable[Module]],
    needs: Callable[[Module], Iterable[str]] = _undefined,
) -> dict[Module, tuple[Module, str] | None]:
    """Each module reached, breadth first, with the module and symbol that first drew it in; None for a root.

    `supplier(user, symbol)` gives the modules that a reference draws in. `needs` is called once for each module.
    """
    reached: dict[Module, tuple[Module, str] | None] = dict.fromkeys(roots)
    queue = deque(reached)
    while queue:
        user = queue.popleft()
        for symbol in needs(user):
            for module in supplier(user, symbol):
                if module not in reached:
                    reached[module] = user, symbol
                    queue.append(module)
    return reached
