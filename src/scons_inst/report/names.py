"""What people call a symbol, and the template that it comes from."""

import functools
import re
from collections.abc import Container, Iterator

import demangle
from demangle.core import ast

from scons_inst.names.typenames import spell, tidy

UNREADABLE = "(names that cannot be demangled)"
# A short symbol can stand for gigabytes of text, and nobody reads a name longer than this.
LIMITS = demangle.Limits(max_depth=200, max_output=1 << 16, max_substitutions=1 << 14, max_input=1 << 16)
_MAY_HAVE_ARGUMENTS = re.compile(r"_Z[^I]*I[^E]*E|_Z.*S[siod]", re.DOTALL)
_ABBREVIATIONS = {f"std::{name}": f"std::basic_{name}" for name in ("string", "istream", "ostream", "iostream")}
_NAME_START = re.compile(r"_Z(?:T[VTIS]|GV|T[hv][n\d_]+_)?(?P<local>Z*)(?P<nested>N[rVKRO]*)?(?P<std>St)?")
_IDENTIFIER_LENGTH = re.compile(r"L?(\d{1,5})")
_DELETING_DESTRUCTOR = re.compile(r"D0(?:B\d+\w+)?Ev$")
_VARIANT = re.compile(r"(?:CI?|D)[12]")
_DECLARATORS: dict[type, str] = {ast.Pointer: "*", ast.Reference: "&", ast.RValueReference: "&&"}


def _tree(symbol: str) -> ast.Node | None:
    try:
        return demangle.parse(symbol, language="itanium", limits=LIMITS) if symbol.startswith("_Z") else None
    except demangle.DemanglingError:
        return None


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


def template_in_tree(symbol: str) -> str | None:
    """`template_of`, the slow way."""
    if (tree := _tree(symbol)) is None:
        return UNREADABLE
    names: list[str] = []
    for part in _scopes(tree):
        if isinstance(part, ast.Template):
            return tidy("::".join([*names, spell(part.base)]))
        names.append(spell(part))
        if isinstance(part, ast.Raw) and (names[-1] in _ABBREVIATIONS or names[-1].startswith("std::basic_")):
            return _ABBREVIATIONS.get(names[-1], names[-1].partition("<")[0])
    return None


@functools.cache
def template_of(symbol: str) -> str | None:
    """The outermost template in the name, such as `ns::Box`; None if it comes from no template."""
    start = _NAME_START.match(symbol)
    if not start or not _MAY_HAVE_ARGUMENTS.match(symbol):
        return None
    # Most symbols start with plain identifiers, as in `_ZN2ns3BoxI...`. Reading only those is a hundred times
    # faster than demangling, and works for names that are too large for it.
    at, names = start.end(), ["std"] if start["std"] else []
    while symbol.isascii() and (length := _IDENTIFIER_LENGTH.match(symbol, at)):
        at = length.end() + int(length[1])
        identifier, following = symbol[length.end() : at], symbol[at : at + 1]
        names.append("(anonymous namespace)" if identifier.startswith("_GLOBAL__N") else identifier)
        if following == "I":
            return tidy("::".join(names))
        is_whole = following == "E" if start["nested"] else following != "B"
        if is_whole and not start["local"]:
            return None
        if not start["nested"]:
            break
    return template_in_tree(symbol)


def is_instance(symbol: str) -> bool:
    return template_of(symbol) is not None


def _is_named_type(node: ast.Node) -> bool:
    return (
        _is_named_type(node.inner) if isinstance(node, ast.Qualify) else isinstance(node, ast.Qualified | ast.Template)
    )


def _spelling(node: ast.Node, known: dict[int, str]) -> str:
    """Like `spell`, but a type that the symbol repeats is spelt once, and a function without its return type."""
    if (text := known.get(id(node))) is not None:
        return text
    if isinstance(node, ast.Qualified):
        text = "::".join([_spelling(part, known) for part in node.parts])
    elif isinstance(node, ast.Template):
        base = _spelling(node.base, known)
        text = f"{base}{' ' * base.endswith('<')}<{_list(node.arguments, known)}>"
    elif isinstance(node, ast.ParameterPack):
        text = _list(node.members, known)
    elif isinstance(node, ast.Function) and node.name is not None:
        text = f"{_spelling(node.name, known)}({_list(node.parameters, known)}){node.suffix}"
    elif isinstance(node, ast.Pointer | ast.Reference | ast.RValueReference) and _is_named_type(node.inner):
        text = _spelling(node.inner, known) + _DECLARATORS[type(node)]
    elif isinstance(node, ast.Qualify) and isinstance(node.inner, ast.Qualified | ast.Template):
        text = " ".join([_spelling(node.inner, known), *node.qualifiers])
    else:
        text = spell(node)
    known[id(node)] = text
    return text


def _list(nodes: tuple[ast.Node, ...], known: dict[int, str]) -> str:
    return ", ".join(filter(None, [_spelling(node, known) for node in nodes]))


def _text(node: ast.Node, known: dict[int, str]) -> str:
    """Each part is tidied alone, since the same few types make up most names and `tidy` remembers them."""
    if isinstance(node, ast.Special):
        return f"{node.label}{_text(node.inner, known)}"
    if isinstance(node, ast.Decorated):
        return f"{_text(node.inner, known)} [{node.decoration.lstrip('.')}]"
    if isinstance(node, ast.Function) and node.name is not None:
        parameters = ", ".join(filter(None, [tidy(_spelling(each, known)) for each in node.parameters]))
        return f"{_text(node.name, known)}({parameters}){node.suffix}"
    if isinstance(node, ast.Qualified) and len(node.parts) > 1:
        *scopes, last = node.parts
        if isinstance(scopes[0], ast.Function):
            return "::".join(_text(part, known) for part in node.parts)
        scope = tidy("::".join([*(_spelling(part, known) for part in scopes), ""]))
        return scope + _text(last, known)
    return tidy(_spelling(node, known))


@functools.cache
def name_of(symbol: str) -> str:
    """The name as people write it, without a return type; the symbol itself where it cannot be demangled."""
    if (tree := _tree(symbol)) is None:
        return symbol
    try:
        text = _text(tree, {})
    except RecursionError:
        return symbol
    return f"{text} [deleting]" if "::~" in text and _DELETING_DESTRUCTOR.search(symbol) else text


def other_variant(symbol: str, among: Container[str]) -> str | None:
    """For one of a constructor's C1 and C2, or a destructor's D1 and D2, the other if it is among those given."""
    for match in _VARIANT.finditer(symbol):
        at = match.end() - 1
        other = f"{symbol[:at]}{'2' if symbol[at] == '1' else '1'}{symbol[at + 1 :]}"
        # A class may be called C1 too.
        if other in among and name_of(other) == name_of(symbol):
            return other
    return None
