"""What an object does before main."""

from scons_inst.binary.graph import graph_of, reached
from scons_inst.binary.module import DATA, LOCAL, Module, Symbol


def initialised_data(module: Module) -> list[str]:
    """The guards of its static data members and variable templates that are initialised before main."""
    return [symbol for symbol in module.defined if symbol.startswith("_ZGV") and not symbol.startswith("_ZGVZ")]


def _data(module: Module) -> list[Symbol]:
    data = (symbol for symbol in module.symbols if symbol.section and symbol.type == DATA and symbol.writable)
    return [symbol for symbol in data if not symbol.name.startswith(("_ZStL", "_ZT", "DW.ref"))]


def has_only_template_data(module: Module) -> bool:
    return bool(initialised_data(module)) and not module.is_lto and all(s.binding != LOCAL for s in _data(module))


def needed_at_start(path: str) -> set[str]:
    """What an object's one start-up function refers to. Clang gives each instance of a variable its own."""
    starts = (piece for piece in graph_of(path).pieces if piece.runs_by_itself and not piece.is_shared)
    return {symbol for piece in reached(starts) for symbol in piece.needs}


def runs_code_at_start(module: Module) -> bool:
    """Apart from that of <iostream>."""
    return module.is_lto or module.has_own_start_up or (module.has_initializer and bool(_data(module)))
