"""An instance as C++: the explicit instantiations that may produce its symbol, the likeliest first.

A demangled name lacks the return type of most members, so the compiler is made to work it out with the helper
templates in templates/helpers.cpp.j2.
"""

import itertools
import re
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from scons_inst.cxx.declaration import Declaration
from scons_inst.cxx.words import BUILTIN_WORDS
from scons_inst.names import demangler as ast
from scons_inst.names.instance import Form, Instance
from scons_inst.names.typenames import spell, tidy

HELPERS = "scons_inst_"
_EMITTED = "SCONS_INST_EMITTED"
_BUILTIN_TYPES = frozenset("void bool char int long short unsigned signed float double".split())
_NOT_NAMES = BUILTIN_WORDS | {"operator", "noexcept", "decltype", "__decltype", "sizeof", "new", "delete", "_Complex"}
_ADDRESS = re.compile(r"(?:^|(?<=<)|(?<=, ))&(?=[^\W\d])")
_LEADING_NAME = re.compile(r"(?<![\w:~.'\"])[^\W\d]\w*")


@dataclass(frozen=True)
class Spelling:
    declarator: str
    result: str = ""
    """The type before the declarator, if it needs one."""
    frame: str = "template {};"
    """Other frames force an implicit instantiation, or serve a whole class."""

    @property
    def declaration(self) -> str:
        return f"{self.result} {self.declarator}".lstrip()

    @property
    def line(self) -> str:
        return self.frame.replace("{}", self.declaration, 1)

    @property
    def is_explicit(self) -> bool:
        """Whether `extern` may stand before its line."""
        return self.frame == "template {};"

    @property
    def is_whole_class(self) -> bool:
        return self.is_explicit and self.declaration.startswith(("class ", "struct ", "union ")) and not self.result


def whole_class(name: str) -> Spelling:
    return Spelling(f"class {name}")


def _close(text: str) -> str:
    return f"{text}{' ' * text.endswith('>')}>"


def _as_prefix(type_text: str) -> str:
    """A type that can stand before a name, as a pointer to a function or an array cannot."""
    return f"{HELPERS}::id< {_close(type_text)}::type" if re.search(r"[(\[]", type_text) else type_text


def _decltype(expression: str) -> str:
    return f"__decltype({expression})"


def _values(parameters: Sequence[str]) -> str:
    return ", ".join(f"{HELPERS}::val< {_close(parameter)}()" for parameter in parameters if parameter != "...")


def _from_the_top(text: str, tags: Collection[str]) -> str:
    """With every name looked up from the global scope, since a member may have the name of a parameter's type."""

    def qualified(name: re.Match[str]) -> str:
        if name[0] in _NOT_NAMES or name[0].startswith("__") != (name[0] == "__gnu_cxx"):
            return name[0]
        return (
            f"struct ::{name[0]}" if name[0] in tags and text[name.end() : name.end() + 1] != ":" else f" ::{name[0]}"
        )

    return _LEADING_NAME.sub(qualified, text)


def builtin_result(definitions: Sequence[Declaration]) -> str | None:
    """The return type, where all the definitions of a name plainly state the same built-in one."""
    results = set()
    for definition in definitions:
        words = [word for word in definition.specifiers if word not in ("inline", "static", "constexpr")]
        # A macro before it is likely to be for visibility. A wrong guess costs only a compile.
        words = list(itertools.dropwhile(str.isupper, words))
        results.add(" ".join(words) if words and _BUILTIN_TYPES.issuperset(words) else None)
    return results.pop() if len(results) == 1 else None


def differ_only_in_constraints(definitions: Sequence[Declaration]) -> bool:
    constrained = [found for found in definitions if "requires" in found.body.partition("{")[0].split()]
    return any(a is not b and a.parameter_types == b.parameter_types for a in constrained for b in definitions)


def is_beside_a_template(instance: Instance, classes: Sequence[Declaration]) -> bool:
    """Whether the member's class also has a member template of its name, which defeats the usual spelling."""
    name = instance.path[-1]
    if instance.has_own_arguments or name.startswith("~"):
        return False
    written = r"operator\s*" + r"\s*".join(map(re.escape, name[8:])) if name.startswith("operator") else re.escape(name)
    takes = rf"[^()]*\b{re.escape(name)}\b" if instance.form is Form.CONSTRUCTOR else ""
    if takes and not re.match(rf"[^<]*\b{re.escape(name)}<", "".join(instance.parameters[:1])):
        return False
    template = re.compile(rf"\btemplate\s*<[^;{{}}]*?(?<!\w){written}\s*\({takes}")
    return any(template.search(found.body) for found in classes)


class _Speller:
    def __init__(self, instance: Instance, rewrite: Callable[[str], str] | None) -> None:
        """`rewrite` is applied to each type and template argument."""
        self._instance = instance

        def typed(text: str) -> str:
            return rewrite(text) if rewrite else text

        def named(part: ast.Node) -> str:
            if not isinstance(part, ast.Template) or not rewrite:
                return spell(part)
            base, arguments = spell(part.base), ", ".join(filter(None, (typed(spell(a)) for a in part.arguments)))
            return f"{base}{' ' * base.endswith('<')}< {_close(arguments)}"

        last = instance.parts[-1]
        self._scope = "::".join(map(named, instance.parts[:-1]))
        self._prefix = f"{self._scope}::" if self._scope else ""
        self._member = named(last)
        self._bare = spell(last.base if isinstance(last, ast.Template) else last)
        self._name = self._prefix + self._member
        self._parameters = [typed(parameter) for parameter in instance.parameters]
        self._tail = f"({', '.join(self._parameters)}){instance.qualifiers}"
        returns = instance.function.returns if instance.function else None
        self._returns = typed(spell(returns)) if returns else None
        self._signature = f"{HELPERS}::sig<void{self._tail} >"

    def _object(self) -> str:
        qualifiers = self._instance.qualifiers
        return f"{HELPERS}::val<{self._scope}{qualifiers}{'' if '&' in qualifiers else '&'}>()"

    def _kept(self, pointer_type: str) -> Spelling:
        return Spelling(f"struct {HELPERS}::keep<{pointer_type}, &{self._name} >", frame="template {} ;")

    @property
    def _helper_name(self) -> str:
        """The same for all variants of a constructor, and with any compiler."""
        return f"use_{zlib.crc32(tidy(self._instance.signature).encode()):08x}_{len(self._instance.parameters)}"

    def _called(self, expression: str) -> Spelling:
        head = f"{_EMITTED} inline void {self._helper_name}()"
        return Spelling(expression, frame=f"namespace {HELPERS} {{ {head} {{ {{}}; }} }}")

    def _derived(self) -> Spelling:
        """Unlike `new`, a derived class can call the constructor of an abstract class, or a protected one."""
        name, base = self._helper_name, f"{HELPERS}::id< {_close(self._scope)}::type"
        constructor = f"{_EMITTED} {name}() : {base}({_values(self._parameters)}) {{ }}"
        return Spelling(self._scope, frame=f"namespace {HELPERS} {{ struct {name} : {{}} {{ {constructor} }}; }}")

    def _function(self, known_result: str | None, is_overloaded: bool) -> Iterator[Spelling]:
        declarator = self._name + self._tail
        if result := self._returns or known_result:
            if is_overloaded:
                # No declaration tells it from a member template with the same parameters. Taking its address does.
                yield self._kept(f"{_as_prefix(result)} ({self._scope}::*){self._tail}")
            yield Spelling(declarator, _as_prefix(result))
        by_address = Spelling(declarator, _decltype(f"{self._signature}::ret(&{self._name})") + "::type")
        yield from [by_address] * (not is_overloaded)
        arguments = _values(self._parameters)
        calls = [f"{self._object()}.{self._member}({arguments})"] if self._scope else []
        calls += [] if self._instance.is_member_of_template else [f"{self._name}({arguments})"]
        yield from (Spelling(declarator, _decltype(call)) for call in calls)
        yield from [by_address] * is_overloaded
        if self._instance.has_own_arguments:
            if self._returns:
                yield Spelling(self._prefix + self._bare + self._tail, _as_prefix(self._returns))
            yield Spelling(self._name, _decltype(f"{HELPERS}::fn(&{self._name})") + "::type")
        yield Spelling(declarator, "auto")
        yield self._kept(_decltype(f"{self._signature}::ptr(&{self._name})"))
        if self._instance.is_member_of_template:
            yield self._called(f"(void){self._object()}.{self._name}({arguments})")

    def _constructor(self, is_ambiguous: bool) -> Iterator[Spelling]:
        plain = Spelling(self._prefix + self._bare + self._tail)
        yield from [plain] * (not is_ambiguous)
        if self._bare.startswith("~"):
            yield self._called(f"{self._object()}.{self._name}()")
        else:
            yield self._derived()
            yield self._called(f"::new ({HELPERS}::place()) {self._scope}({_values(self._parameters)})")
        yield from [plain] * is_ambiguous

    def _conversion(self) -> Iterator[Spelling]:
        converted = self._bare.removeprefix("operator ")
        yield Spelling(f"{self._prefix}operator {_as_prefix(converted)}{self._tail}")
        yield self._called(f"{self._object()}.operator {_as_prefix(converted)}()")

    def spellings(self, known_result: str | None, is_clang: bool, is_overloaded: bool) -> Iterator[Spelling]:
        match self._instance.form:
            case Form.FUNCTION:
                yield from self._function(known_result, is_overloaded)
            case Form.CONSTRUCTOR:
                yield from self._constructor(is_overloaded and not is_clang)
            case Form.CONVERSION:
                yield from self._conversion()
            case Form.VARIABLE:
                yield Spelling(self._name, _decltype(self._name))
                yield self._kept(_decltype(f"&{self._name}"))
            case Form.CLASS_TABLE:
                if not is_clang:
                    yield Spelling(f"class {self._name}", frame="__extension__ inline template {};")
                yield whole_class(self._name)


def spellings(
    instance: Instance,
    *,
    is_clang: bool,
    known_result: str | None = None,
    tags: Collection[str] = (),
    is_overloaded: bool = False,
) -> Iterator[Spelling]:
    """`tags` are the names of classes that a function or variable hides, such as `stat`."""
    if not instance.is_nameable:
        return

    def written(typed: Callable[[str], str]) -> list[Spelling]:
        return list(_Speller(instance, typed).spellings(known_result, is_clang, is_overloaded))

    def from_the_top(text: str) -> str:
        return _from_the_top(text, tags)

    usual = _Speller(instance, from_the_top if tags else None).spellings(known_result, is_clang, is_overloaded)
    yield (first := next(usual))
    # An array as a template argument is demangled as its address.
    others = written(lambda text: _ADDRESS.sub("", text))[:2] if _ADDRESS.search(instance.signature) else []
    others += [*usual, *written(from_the_top)[:2]]
    seen = {first.line.replace(" ", "")}
    for spelling in others:
        key = spelling.line.replace(" ", "")
        if key not in seen:
            seen.add(key)
            yield spelling


def helpers_for(lines: Sequence[str]) -> dict[str, object]:
    """The values for helpers.cpp.j2. `signatures` is None if the lines need no helper."""
    helped = [line for line in lines if HELPERS in line]
    qualifiers = {cv + ref for cv in ("", " const", " volatile", " const volatile") for ref in ("", " &", " &&")}
    signatures = [
        (qualifier, ellipsis)
        for qualifier in sorted(qualifiers)
        for ellipsis in ("", ", ...")
        if any(f"{'...' * bool(ellipsis)}){qualifier}>::" in line.replace(" >", ">") for line in helped)
    ]
    return {"signatures": signatures if helped else None, "calls": any("SCONS_INST_EMITTED" in line for line in helped)}
