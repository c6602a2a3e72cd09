"""Constants of an empty class, such as Eigen's `all`. Each object has its own, and one copy is as good as another."""

from collections.abc import Sequence

from scons_inst.cache.compiles import Compilation, Product, Task
from scons_inst.cache.reads import Reads
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.preprocessed import code_up_to
from scons_inst.cxx.source_text import SourceText
from scons_inst.engine.copies import INSTANCES
from scons_inst.engine.placement import has_its_address_taken, names_in
from scons_inst.engine.records import Layout, Owner, Scan
from scons_inst.engine.scanner import Scanner
from scons_inst.names.instance import demangled
from scons_inst.names.spelling import HELPERS
from scons_inst.render import decode
from scons_inst.toolchain import diagnostics


def may_be_a_tag(symbol: str, scan: Scan) -> bool:
    """Whether it is a constant of an installed library, or of Eigen wherever that is kept.

    A project's own may be a key that a map knows by its address.
    """
    name = names_in(symbol)[-1]
    declared = [found for _, found in scan.after.declarations(name) if found.kind is Kind.VARIABLE]
    if has_its_address_taken(name, scan) or not (is_of_a_library(symbol, scan) or symbol.startswith("_ZN5Eigen")):
        return False
    return not symbol.startswith("_ZZ") and all(
        not {"const", "constexpr"}.isdisjoint(found.specifiers) for found in declared
    )


def is_of_a_library(symbol: str, scan: Scan) -> bool:
    """Whether an installed header declares it, and no other file."""
    files = {path for path, _ in scan.after.declarations(names_in(symbol)[-1])}
    return bool(files) and all(path.startswith("/usr/") for path in files)


def empty_among(scanner: Scanner, reads: Reads, owner: Owner, scan: Scan, symbols: Sequence[str]) -> Task[set[str]]:
    """The compiler is asked. It reads the owner's headers only as far as those that declare them."""
    files = {path for each in symbols for path, _ in scan.before.declarations(names_in(each)[-1])}
    code = code_up_to(decode((yield from scanner.output(owner, Layout())).read()), files, reads.disk.logical)
    braces = SourceText(code).code
    lines = [code + "}" * (braces.count("{") - braces.count("}")), f'#line 1 "{INSTANCES}"']
    for number, symbol in enumerate(symbols):
        name = demangled(symbol).replace("(anonymous namespace)::", "")
        lines.append(f"typedef char {HELPERS}{number}[__is_empty(__typeof__(::{name})) ? 1 : -1];")
    command = owner.command.without_forced_includes()
    compiled = yield Compilation(command, "\n".join([*lines, ""]), (), Product.MESSAGES)
    errors = diagnostics.errors_in(compiled.output, INSTANCES)
    if not all(error.origins for error in errors):
        return set()
    rejected = {line for error in errors for line in error.origins}
    return {symbol for line, symbol in enumerate(symbols, 1) if line not in rejected}
