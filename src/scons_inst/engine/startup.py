"""What an object does before main."""

from scons_inst.binary.module import DATA, Module


def initialised_data(module: Module) -> list[str]:
    """The guards of its static data members and variable templates that are initialised before main."""
    return [symbol for symbol in module.defined if symbol.startswith("_ZGV") and not symbol.startswith("_ZGVZ")]


def runs_code_at_start(module: Module) -> bool:
    """Apart from that of <iostream>."""
    data = (symbol for symbol in module.symbols if symbol.section and symbol.type == DATA and symbol.writable)
    has_data = module.has_initializer and any(not s.name.startswith(("_ZStL", "_ZT", "DW.ref")) for s in data)
    return module.is_lto or module.has_own_start_up or has_data
