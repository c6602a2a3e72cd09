"""The instance that a symbol stands for. No symbol that may be one is taken for a plain name.

The tree parser reads nearly all. It fails on some ordinary names of GCC's, such as that of

    template <class T> typename std::enable_if<is_length<T>::value, T>::type gap(const T&, const T&);

and then the C++ runtime's text is parsed. If that fails too, the instance has a path, but cannot be named.
"""

import contextlib
import functools
import re
from dataclasses import dataclass

from scons_inst.lazy import lazy
from scons_inst.names import demangler, written
from scons_inst.names import demangler as ast
from scons_inst.names.demangler import LIMITS, LONGEST_NAME, Limits, NameTooLarge, demangled
from scons_inst.names.entity import Form, Instance, function_form

__all__ = [
    "LONGEST_NAME", "Form", "Instance", "NameTooLarge", "demangled", "instance_of", "parse", "stand_in",
    "template_instance", "tree_of",
]  # fmt: skip

_MANGLED = re.compile(r"_Z[a-z1-9DGLNSTWZ]")
_TEMPLATE_ARGUMENTS = re.compile(r"I.*E|S[siod]")
# After GCC's form of `ns::trait<T>::value`, the tree parser miscounts back-references: it fails, or gives other types.
_MISCOUNTED = re.compile(r"srN[S\d]")
_CLASS_TABLES = ("vtable for ", "construction vtable for ", "VTT for ", "typeinfo for ", "typeinfo name for ")


@dataclass(frozen=True, eq=False)
class _Unreadable(Instance):
    """Only its leading names are known, so it can be compiled only where a source uses it."""

    @lazy
    def signature(self) -> str:
        return demangled(self.symbol)

    @lazy
    def is_nameable(self) -> bool:
        return False


def tree_of(symbol: str, limits: Limits = LIMITS) -> ast.Node | None:
    """From the tree parser, or else from the C++ runtime's text; None if both fail. Raises NameTooLarge."""
    tree = demangler.tree(symbol, limits)
    if tree is not None and not _MISCOUNTED.search(symbol):
        return tree
    text = demangler.text(symbol)
    if text is None:
        return tree
    if len(text) > limits.max_output:
        raise NameTooLarge(symbol)
    return written.tree_of_demangled(text) or tree


def _from_tree(symbol: str, node: ast.Node) -> Instance:
    form = Form.VARIABLE
    while isinstance(node, ast.Special | ast.Decorated):
        if isinstance(node, ast.Special) and node.label in _CLASS_TABLES:
            form = Form.CLASS_TABLE
        node = node.inner
    if form is Form.CLASS_TABLE and isinstance(node, ast.Expression) and node.operands:
        # A construction vtable, `Base-in-Derived`, is made for the derived class.
        node = node.operands[-1]
    function = node if isinstance(node, ast.Function) and node.name is not None else None
    name = function.name if function else node
    parts = name.parts if isinstance(name, ast.Qualified) else (name,)
    return Instance(symbol, function_form(parts) if function else form, parts, function)


def _from_leading_names(symbol: str) -> Instance | None:
    names, is_template = demangler.leading_names(symbol)
    if is_template is False or not _TEMPLATE_ARGUMENTS.search(symbol):
        return None
    *outer, last = map(ast.Name, names or [symbol])
    form = Form.CLASS_TABLE if re.match("_ZT[VCTIS]", symbol) else Form.FUNCTION
    return _Unreadable(symbol, form, (*outer, ast.Template(last, (ast.Name("..."),))), None)


@functools.lru_cache(maxsize=1 << 16)
def parse(symbol: str) -> Instance | None:
    """None for a name that is not mangled C++, or that is unreadable and surely plain. Raises NameTooLarge."""
    if not _MANGLED.match(symbol):
        return None
    tree = tree_of(symbol)
    if tree is None:
        return _from_leading_names(symbol)
    instance = _from_tree(symbol, tree)
    if instance.form is Form.CONVERSION and not instance.is_template and instance.member.endswith(">"):
        # In text, `operator Box<int>` may be a template that converts to `Box`.
        tree = demangler.tree(symbol)
        return _from_leading_names(symbol) if tree is None else _from_tree(symbol, tree)
    return instance


def stand_in(description: str) -> Instance:
    """For instances whose names are not known."""
    return Instance("", Form.FUNCTION, (ast.Name(description),), None)


def template_instance(symbol: str) -> Instance | None:
    """The instance that a symbol stands for, or None for a plain name. Raises NameTooLarge."""
    if not _TEMPLATE_ARGUMENTS.search(symbol):
        return None
    instance = parse(symbol)
    return instance if instance and instance.is_template else None


def instance_of(symbol: str) -> Instance | None:
    """Like `template_instance`, but None for a name past the limits."""
    with contextlib.suppress(NameTooLarge):
        return template_instance(symbol)
    return None
