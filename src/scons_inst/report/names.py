"""What people call a symbol, and the template that it comes from."""

import functools
import re
from collections.abc import Container, Iterator
from typing import NamedTuple

import demangle
from demangle.core import ast

from scons_inst.typenames import spell, tidy

UNREADABLE = "(names that cannot be demangled)"
# A short symbol can stand for gigabytes of text, and nobody reads a name longer than this.
LIMITS = demangle.Limits(max_depth=200, max_output=1 << 16, max_substitutions=1 << 14, max_input=1 << 16)
_MAY_HAVE_ARGUMENTS = re.compile(r"_Z[^I]*I[^E]*E|_Z.*S[siod]", re.DOTALL)
_ABBREVIATIONS = {f"std::{name}": f"std::basic_{name}" for name in ("string", "istream", "ostream", "iostream")}
_NAME_START = re.compile(r"_Z(?:T[VTIS]|GV|T[hv][n\d_]+_)?Z*(?:N[rVKRO]*)?(St)?")
_IDENTIFIER_LENGTH = re.compile(r"L?(\d{1,5})")
_DELETING_DESTRUCTOR = re.compile(r"D0(?:B\d+\w+)?Ev$")
_VARIANT = re.compile(r"(?:CI?|D)[12]")


class Name(NamedTuple):
    text: str
    template: str | None
    """None for a name that comes from no template."""


def _scopes(node: ast.Node) -> Iterator[ast.Node]:
    """The parts of a name, outermost first. A local name starts with those of the function around it."""
    if isinstance(node, ast.Qualified):
        for part in node.parts:
            yield from _scopes(part)
    elif isinstance(node, ast.Function) and node.name is not None:
        yield from _scopes(node.name)
    elif isinstance(node, ast.Special | ast.Decorated | ast.Pointer | ast.Qualify):
        yield from _scopes(node.inner)
    elif isinstance(node, ast.Expression) and node.operands:
        # A construction vtable, `Base-in-Derived`, is made for the derived class.
        yield from _scopes(node.operands[-1])
    else:
        yield node


def _template(node: ast.Node) -> str | None:
    names: list[str] = []
    for part in _scopes(node):
        if isinstance(part, ast.Template):
            return _qualified([*names, spell(part.base)])
        names.append(spell(part))
        if isinstance(part, ast.Raw) and (names[-1] in _ABBREVIATIONS or names[-1].startswith("std::basic_")):
            return _ABBREVIATIONS.get(names[-1], names[-1].partition("<")[0])
    return None


def _qualified(names: list[str]) -> str:
    return tidy("::".join(names))


def _text(node: ast.Node) -> str:
    """Each part is tidied alone, since the same few types make up most names and `tidy` remembers them."""
    if isinstance(node, ast.Special):
        return f"{node.label}{_text(node.inner)}"
    if isinstance(node, ast.Decorated):
        return f"{_text(node.inner)} [{node.decoration.lstrip('.')}]"
    if isinstance(node, ast.Function) and node.name is not None:
        parameters = ", ".join(tidy(text) for text in map(spell, node.parameters) if text)
        return f"{_text(node.name)}({parameters}){node.suffix}"
    if isinstance(node, ast.Qualified):
        *scopes, last = node.parts
        if isinstance(scopes[0], ast.Function):
            return "::".join(map(_text, node.parts))
        return f"{tidy('::'.join(map(spell, scopes)))}::{_text(last)}"
    return tidy(spell(node))


def _unreadable(symbol: str) -> Name:
    """The start of a symbol still tells the template, or that there is none: `_ZN2ns3BoxI...` is from `ns::Box`."""
    start = _NAME_START.match(symbol)
    assert start
    at, names = start.end(), ["std"] if start[1] else []
    is_nested = "N" in start[0]
    while length := _IDENTIFIER_LENGTH.match(symbol, at):
        at = length.end() + int(length[1])
        names.append(symbol[length.end() : at])
        if symbol.startswith("I", at):
            return Name(symbol, _qualified(names))
        if not is_nested or symbol.startswith("E", at):
            return Name(symbol, None)
    return Name(symbol, UNREADABLE)


@functools.cache
def name_of(symbol: str) -> Name:
    if not symbol.startswith("_Z"):
        return Name(symbol, None)
    try:
        node = demangle.parse(symbol, language="itanium", limits=LIMITS)
        return Name(_text(node) + " [deleting]" * bool(_DELETING_DESTRUCTOR.search(symbol)), _template(node))
    except (demangle.DemanglingError, RecursionError):
        return _unreadable(symbol)


def is_instance(symbol: str) -> bool:
    return bool(_MAY_HAVE_ARGUMENTS.match(symbol)) and name_of(symbol).template is not None


def other_variant(symbol: str, among: Container[str]) -> str | None:
    """For one of a constructor's C1 and C2, or a destructor's D1 and D2, the other if it is among those given."""
    for match in _VARIANT.finditer(symbol):
        at = match.end() - 1
        other = f"{symbol[:at]}{'2' if symbol[at] == '1' else '1'}{symbol[at + 1 :]}"
        # A class may be called C1 too.
        if other in among and name_of(other) == name_of(symbol):
            return other
    return None
