"""What people call a symbol, and the template that it comes from."""

import functools
import re
from collections.abc import Container, Iterator

from scons_inst.names import demangler as ast
from scons_inst.names.demangler import Limits, NameTooLarge, leading_names
from scons_inst.names.entity import abbreviated_template, scopes
from scons_inst.names.instance import tree_of
from scons_inst.names.typenames import spell, tidy, with_arguments

UNREADABLE = "(names that cannot be demangled)"
# A short symbol can stand for gigabytes of text, and nobody reads a name longer than this.
LIMITS = Limits(max_depth=200, max_output=1 << 16, max_substitutions=1 << 14, max_input=1 << 16)
_MAY_HAVE_ARGUMENTS = re.compile(r"_Z[^I]*I[^E]*E|_Z.*S[siod]", re.DOTALL)
_DELETING_DESTRUCTOR = re.compile(r"D0(?:B\d+\w+)?Ev$")
_VARIANT = re.compile(r"(?:CI?|D)[12]")
_DECLARATORS: dict[type, str] = {ast.Pointer: "*", ast.Reference: "&", ast.RValueReference: "&&"}


def _tree(symbol: str) -> ast.Node | None:
    try:
        return tree_of(symbol, LIMITS)
    except NameTooLarge:
        return None


def _scopes(node: ast.Node) -> Iterator[ast.Node]:
    """The parts of the name that a symbol is made for: those of `Box<int>` for the typeinfo of `Box<int>*`."""
    for part in scopes([node]):
        if isinstance(part, ast.Special | ast.Decorated | ast.Pointer | ast.Qualify):
            yield from _scopes(part.inner)
        elif isinstance(part, ast.Expression) and part.operands:
            # A construction vtable, `Base-in-Derived`, is made for the derived class.
            yield from _scopes(part.operands[-1])
        else:
            yield part


def template_in_tree(symbol: str) -> str | None:
    """`template_of`, the slow way."""
    if (tree := _tree(symbol)) is None:
        return UNREADABLE
    names: list[str] = []
    for part in _scopes(tree):
        if isinstance(part, ast.Template):
            return tidy("::".join([*names, spell(part.base)]))
        if template := abbreviated_template(part):
            return template
        names.append(spell(part))
    return None


@functools.cache
def template_of(symbol: str) -> str | None:
    """The outermost template in the name, such as `ns::Box`; None if it comes from no template."""
    if not _MAY_HAVE_ARGUMENTS.match(symbol):
        return None
    # Most symbols start with plain identifiers, as in `_ZN2ns3BoxI...`, even those that are too large to demangle.
    names, is_template = leading_names(symbol)
    if is_template is None:
        return template_in_tree(symbol)
    return tidy("::".join(names)) if is_template else None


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
        text = with_arguments(_spelling(node.base, known), _list(node.arguments, known))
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
        *outer, last = node.parts
        if isinstance(outer[0], ast.Function):
            return "::".join(_text(part, known) for part in node.parts)
        scope = tidy("::".join([*(_spelling(part, known) for part in outer), ""]))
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
