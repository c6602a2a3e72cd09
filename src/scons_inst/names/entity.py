"""What a name stands for: a function, a variable or a class's tables, with the parts of its qualified name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from scons_inst.cxx.words import identifiers
from scons_inst.lazy import lazy
from scons_inst.names import demangler as ast
from scons_inst.names.typenames import spell

_UNNAMEABLE = re.compile(
    r"\(anonymous namespace\)|['{]lambda|['{]unnamed|\)( const| volatile| &&?)*::(?!\*)|\$_\d|\._anon_"
)
_ABBREVIATIONS = {f"std::{name}": f"std::basic_{name}" for name in ("string", "istream", "ostream", "iostream")}


class Form(Enum):
    FUNCTION = "function"
    CONSTRUCTOR = "constructor or destructor"
    CONVERSION = "conversion"
    VARIABLE = "variable"
    CLASS_TABLE = "vtable or typeinfo"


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
        names: list[str] = []
        for part in scopes(self.parts):
            name = abbreviated_template(part) or bare_name(part)
            if name.startswith("std::"):
                # A symbol abbreviates this namespace, so it comes in one part with the next name.
                names.append("std")
                name = name.removeprefix("std::")
            if _is_conversion(name):
                names.append("operator()cast")
            elif re.match(r"operator\b", name):
                names.append(name.replace(" ", ""))
            elif unnamed := re.match(r"['{](lambda|unnamed)", name):
                # Each demangler spells and numbers these in its own way.
                names.append(f"{{{unnamed[1]}}}")
            else:
                names.append(name)
        return tuple(names)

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

    @property
    def class_name(self) -> str:
        """Of a member, a vtable or type information."""
        return self.name if self.form is Form.CLASS_TABLE else self.scope

    @lazy
    def parameters(self) -> tuple[str, ...]:
        if not self.function:
            return ()
        flat: list[ast.Node] = []
        for parameter in self.function.parameters:
            flat += parameter.members if isinstance(parameter, ast.ParameterPack) else [parameter]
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

    @lazy
    def is_member_of_template(self) -> bool:
        """Of a class template, or local to a function template."""
        *outer, _ = scopes(self.parts)
        return any(isinstance(part, ast.Template) or abbreviated_template(part) for part in outer)

    @property
    def has_own_arguments(self) -> bool:
        return isinstance(self.parts[-1], ast.Template)

    @property
    def is_template(self) -> bool:
        return any(isinstance(part, ast.Template) or abbreviated_template(part) for part in scopes(self.parts))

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
        arguments: list[str] = []
        for part in self.parts:
            if isinstance(part, ast.Template):
                arguments += map(spell, part.arguments)
        return arguments

    @lazy
    def argument_words(self) -> frozenset[str]:
        """The identifiers in its template arguments."""
        return identifiers(" ".join(self.arguments))


def scopes(parts: Sequence[ast.Node]) -> Iterator[ast.Node]:
    """The parts of a name, outermost first. A local name starts with those of the function around it."""
    for part in parts:
        if isinstance(part, ast.Qualified):
            yield from scopes(part.parts)
        elif isinstance(part, ast.Function) and part.name is not None:
            yield from scopes([part.name])
        else:
            yield part


def bare_name(part: ast.Node) -> str:
    return spell(part.base if isinstance(part, ast.Template) else part)


def abbreviated_template(part: ast.Node) -> str | None:
    """`std::basic_ostream` for `std::ostream`, and the like: a symbol has two letters for these, and no arguments."""
    if not isinstance(part, ast.Raw):
        return None
    text = spell(part)
    return text.partition("<")[0] if text.startswith("std::basic_") else _ABBREVIATIONS.get(text)


def _is_conversion(name: str) -> bool:
    return bool(re.match(r"operator (?!(new|delete|co_await)\b)", name))


def function_form(parts: Sequence[ast.Node]) -> Form:
    *outer, last = map(bare_name, scopes(parts))
    if outer and last.lstrip("~") == outer[-1].partition("<")[0].rpartition("::")[2]:
        return Form.CONSTRUCTOR
    return Form.CONVERSION if _is_conversion(last) else Form.FUNCTION
