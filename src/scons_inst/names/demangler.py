"""The only door to the demanglers. There are three ways to read a symbol, each less exact and harder to defeat.

For `_ZN2ns3BoxIiE3getEv`:

    tree()           the nodes of `ns`, `Box<int>` and `get`, from the `demangle` package
    text()           `ns::Box<int>::get()`, from the C++ runtime, through cxxfilt
    leading_names()  `ns` and `Box`, and that template arguments follow
"""

import re
from typing import NamedTuple

import demangle
from demangle import Limits
from demangle.core.ast import (
    Builtin,
    Decorated,
    Expression,
    Function,
    Name,
    Node,
    ParameterPack,
    Pointer,
    Qualified,
    Qualify,
    Raw,
    Reference,
    RValueReference,
    Special,
    Template,
)

__all__ = [
    "LIMITS", "LONGEST_NAME", "Builtin", "Decorated", "Expression", "Function", "LeadingNames", "Limits", "Name",
    "NameTooLarge", "Node", "ParameterPack", "Pointer", "Qualified", "Qualify", "RValueReference", "Raw", "Reference",
    "Special", "Template", "demangled", "leading_names", "text", "tree",
]  # fmt: skip

LONGEST_NAME = 1 << 18
"""Characters in a demangled name."""
LIMITS = Limits(max_depth=512, max_output=LONGEST_NAME, max_substitutions=1 << 14, max_input=LONGEST_NAME)
_NAME_START = re.compile(r"_Z(?:T[VCTISHW]|GV|T[hv][n\d_]+_)?(?P<local>Z*)(?P<nested>N[rVKRO]*)?(?P<std>St)?")
_IDENTIFIER_LENGTH = re.compile(r"(?P<kind>L|B|WP?)?(?P<length>\d{1,5})")


class NameTooLarge(Exception):
    """The name is past the limits on length or nesting."""


class LeadingNames(NamedTuple):
    names: tuple[str, ...]
    is_template: bool | None
    """True if template arguments follow them, False if they are the whole name, and None if something else follows."""


def tree(symbol: str, limits: Limits = LIMITS) -> Node | None:
    """None where the package cannot read the symbol. Raises NameTooLarge."""
    if not symbol.startswith("_Z"):
        return None
    try:
        return demangle.parse(symbol, language="itanium", limits=limits)
    except demangle.LimitExceeded as error:
        raise NameTooLarge(symbol) from error
    except demangle.DemanglingError:
        return None


def text(symbol: str) -> str | None:
    """None where the C++ runtime cannot read the symbol. It knows no limit, and a short symbol can mean gigabytes."""
    import cxxfilt

    try:
        result = str(cxxfilt.demangle(symbol))
    except (cxxfilt.Error, UnicodeError):
        return None
    return None if result == symbol else result


def demangled(symbol: str, limits: Limits = LIMITS) -> str:
    """The name as the linker and c++filt print it; the symbol itself where it cannot be read or is too large."""
    try:
        tree(symbol, limits)
    except NameTooLarge:
        return symbol
    return text(symbol) or demangle.demangle(symbol, language="itanium", style="gnu", limits=limits)


def leading_names(symbol: str) -> LeadingNames:
    """The identifiers that a name starts with. This is a hundred times faster than demangling, and never fails."""
    start = _NAME_START.match(symbol)
    if not start:
        return LeadingNames((), False)
    # Lengths count bytes.
    data = symbol.encode("utf-8", "surrogateescape").decode("latin-1")
    names = ["std"] if start["std"] else []
    at = start.end()
    while found := _IDENTIFIER_LENGTH.match(data, at):
        at = found.end() + int(found["length"])
        identifier, following = data[found.end() : at], data[at : at + 1]
        if found["kind"] in ("W", "WP"):
            # The C++20 module that the next name belongs to.
            continue
        if identifier.startswith("_GLOBAL__N"):
            names.append("(anonymous namespace)")
        elif found["kind"] != "B":
            names.append(identifier.encode("latin-1").decode("utf-8", "surrogateescape"))
        if following == "I":
            return LeadingNames(tuple(names), True)
        if following == "B":
            # An ABI tag stands between a name and its arguments.
            continue
        if following == "E" or not start["nested"]:
            return LeadingNames(tuple(names), None if start["local"] else False)
    return LeadingNames(tuple(names), None)
