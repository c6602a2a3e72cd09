"""A mangled name, taken apart."""

import contextlib
import functools
import re
from dataclasses import dataclass, replace
from enum import Enum

import demangle
from demangle.core import ast

from scons_inst.cxx.words import identifiers
from scons_inst.lazy import lazy
from scons_inst.names.typenames import spell

LONGEST_NAME = 1 << 18
"""Characters in a demangled name."""
_LIMITS = demangle.Limits(max_depth=512, max_output=LONGEST_NAME, max_substitutions=1 << 14, max_input=LONGEST_NAME)
_UNNAMEABLE = re.compile(r"\(anonymous namespace\)|'lambda|'unnamed|\)( const| volatile| &&?)*::(?!\*)|\$_\d|\._anon_")
_TEMPLATE_ARGUMENTS = re.compile(r"I.*E|S[siod]")
_CLASS_TABLES = ("vtable for ", "VTT for ", "typeinfo for ", "typeinfo name for ")


class Form(Enum):
    FUNCTION = "function"
    CONSTRUCTOR = "constructor or destructor"
    CONVERSION = "conversion"
    VARIABLE = "variable"
    CLASS_TABLE = "vtable or typeinfo"


class NameTooLarge(Exception):
    """The name is past the limits on length or nesting."""


@dataclass(frozen=True, eq=False)
class Instance:
    """What a symbol stands for. A thunk stands for its function, and a vtable for its class."""

    symbol: str
    form: Form
    parts: tuple[ast.Node, ...]
    """The qualified name, outermost scope first."""
    function: ast.Function | None

    @lazy
    def path(self) -> tuple[str, ...]:
        """The qualified name without template arguments: ('ns', 'Stack', 'push')."""
        bare = [spell(part.base if isinstance(part, ast.Template) else part) for part in self.parts]
        *scopes, last = bare
        if last.startswith("operator"):
            return (*_split("::".join(scopes)), "operator()cast" if self.form is Form.CONVERSION else _tight(last))
        return _split("::".join(bare))

    def with_path(self, path: tuple[str, ...]) -> "Instance":
        other = replace(self)
        vars(other)["path"] = path
        return other

    @property
    def template(self) -> str:
        """The template's qualified name as people write it: `ns::Stack` for a member of it, or `ns::findMin`."""
        first = next((i for i, part in enumerate(self.parts) if "<" in spell(part).replace("operator<", "")), None)
        if first is None:
            return "::".join(self.path)
        last = self.parts[first]
        names = [*self.parts[:first], last.base if isinstance(last, ast.Template) else last]
        return re.sub(r"(?<!operator)(?<!operator<)<.*", "", "::".join(map(spell, names)))

    @lazy
    def scope(self) -> str:
        """The class or namespace, with its template arguments; empty at global scope."""
        return "::".join(map(spell, self.parts[:-1]))

    @lazy
    def member(self) -> str:
        """The last part of the name, with its template arguments."""
        return spell(self.parts[-1])

    @property
    def name(self) -> str:
        return f"{self.scope}::{self.member}" if self.scope else self.member

    @lazy
    def parameters(self) -> tuple[str, ...]:
        if not self.function:
            return ()
        flat = [m for p in self.function.parameters for m in (p.members if isinstance(p, ast.ParameterPack) else [p])]
        return tuple(text for text in map(spell, flat) if text)

    @property
    def qualifiers(self) -> str:
        """What follows the parameters, such as ` const &`."""
        return self.function.suffix.partition(" requires ")[0] if self.function else ""

    @lazy
    def signature(self) -> str:
        """The name with its parameters. Constructor variants and thunks share one."""
        return f"{self.name}({', '.join(self.parameters)}){self.qualifiers}" if self.function else self.name

    @property
    def overload(self) -> str:
        """Tells apart function templates of one signature: `f<int>(T)` and `f<int>(int)` differ only when mangled."""
        is_ambiguous = self.has_own_arguments and self.form is not Form.CLASS_TABLE
        return re.sub(r"[CD][0-5](?=I)", "", self.symbol) if is_ambiguous else ""

    @property
    def is_member_of_template(self) -> bool:
        return "<" in self.scope or self.scope in ("std::ostream", "std::istream", "std::iostream", "std::string")

    @property
    def has_own_arguments(self) -> bool:
        return isinstance(self.parts[-1], ast.Template)

    @property
    def is_template(self) -> bool:
        return self.has_own_arguments or self.is_member_of_template

    @lazy
    def is_nameable(self) -> bool:
        """False when it involves a lambda, a local class or an anonymous namespace."""
        return not _UNNAMEABLE.search(self.signature) and not re.search(r"[NZ_\d]L\d+[A-Za-z_]\w*?EE", self._statics)

    @property
    def _statics(self) -> str:
        """The part of the symbol that can name a file-local variable or function as a template argument."""
        return self.symbol[self.symbol.find("L_Z") + 1 :] if "L_Z" in self.symbol else ""

    @property
    def arguments(self) -> list[str]:
        """Its template arguments, and those of its classes."""
        return [spell(a) for part in self.parts if isinstance(part, ast.Template) for a in part.arguments]

    @lazy
    def argument_words(self) -> frozenset[str]:
        """The identifiers in its template arguments."""
        return identifiers(" ".join(self.arguments))


def _tight(operator: str) -> str:
    return operator.replace(" ", "")


def _split(qualified: str) -> tuple[str, ...]:
    return tuple(qualified.partition("<")[0].split("::")) if qualified else ()


def _form(last: str, scope: str) -> Form:
    if last.lstrip("~") == scope:
        return Form.CONSTRUCTOR
    is_conversion = re.match(r"operator (?!(new|delete|co_await)\b)", last)
    return Form.CONVERSION if is_conversion else Form.FUNCTION


def _bare(part: ast.Node) -> str:
    return spell(part.base if isinstance(part, ast.Template) else part)


@functools.lru_cache(maxsize=1 << 16)
def parse(symbol: str) -> Instance | None:
    """None for a name that is not mangled C++. Raises NameTooLarge."""
    if not symbol.startswith("_Z"):
        return None
    try:
        node = demangle.parse(symbol, language="itanium", limits=_LIMITS)
    except demangle.LimitExceeded as error:
        raise NameTooLarge(symbol) from error
    except demangle.DemanglingError:
        return None
    is_table = False
    while isinstance(node, ast.Special | ast.Decorated):
        is_table |= isinstance(node, ast.Special) and node.label in _CLASS_TABLES
        node = node.inner
    function = node if isinstance(node, ast.Function) and node.name is not None else None
    name = function.name if function else node
    parts = name.parts if isinstance(name, ast.Qualified) else (name,)
    if function:
        scope = _bare(parts[-2]).partition("<")[0].rpartition("::")[2] if len(parts) > 1 else ""
        form = _form(_bare(parts[-1]), scope)
    else:
        form = Form.CLASS_TABLE if is_table else Form.VARIABLE
    return Instance(symbol, form, parts, function)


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


def demangled(symbol: str) -> str:
    """The name as the linker and c++filt print it; the symbol itself where it cannot be read."""
    import cxxfilt

    with contextlib.suppress(cxxfilt.Error, UnicodeError):
        return str(cxxfilt.demangle(symbol))
    return demangle.demangle(symbol, language="itanium", style="gnu", limits=_LIMITS)
