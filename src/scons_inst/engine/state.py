"""What makes a file unfit to be compiled twice into one program: plain definitions, state and side effects."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import BUILTIN_WORDS
from scons_inst.engine.effects import Effects, Names, acts_or_calls, is_constant
from scons_inst.lazy import cache_until_exit

if TYPE_CHECKING:
    from scons_inst.names.instance import Instance

_MUTABLE_LOCAL = re.compile(r"\b(?:static|thread_local)\b(?!\s+(?:const|constexpr)\b)(?![^;={]*\)\s*(?:const\s*)?\{)")


def _is_text_left_alone(variable: Declaration, outline: Outline) -> bool:
    """People write `const char*` for a constant."""
    uses = re.findall(rf"&\s*{variable.name}\b|\b{variable.name}\s*(?:\[[^]]*\]\s*)*[-+]?=(?!=)", outline.code)
    return {"const", "char", "*"} <= set(variable.specifiers) and "<" not in variable.specifiers and len(uses) < 2


def _is_file_local(variable: Declaration) -> bool:
    is_local_constant = is_constant(variable) and "extern" not in variable.specifiers
    return variable.is_internal or (
        is_local_constant and not variable.qualifier and "inline" not in variable.specifiers
    )


def _is_expression(tokens: Sequence[str]) -> bool:
    """As opposed to parameters, which have built-in types, names after their types, or end in * or &."""
    return BUILTIN_WORDS.isdisjoint(tokens) and not re.search(r"\w \w|[*&>] (\w+ )?,", " ".join([*tokens, ","]))


def variables(outline: Outline) -> list[Declaration]:
    return [d for d in outline.declarations if d.kind is Kind.VARIABLE and d.is_definition]


@cache_until_exit
def file_local_variables(outline: Outline) -> list[Declaration]:
    """`static Entry entry(name);` reads like a function, but one that is never defined."""
    alike = [d for d in outline.declarations if d.kind is Kind.FUNCTION and d.is_internal and not d.is_definition]
    undefined = [d for d in alike if d.arguments and len(outline.by_name[d.name]) == 1 and _is_expression(d.arguments)]
    return [d for d in [*variables(outline), *undefined] if _is_file_local(d) and not d.is_template]


@cache_until_exit
def anonymous_classes(outline: Outline) -> list[Declaration]:
    return [
        d
        for d in outline.declarations
        if d.kind is Kind.TYPE and "" in d.scope and d.name and "enum" not in d.specifiers
    ]


@cache_until_exit
def mutable_state(outline: Outline) -> list[str]:
    """The file-local variables that can change, and the file-local functions and classes that hold such."""
    changeable = [d for d in file_local_variables(outline) if d.name and not is_constant(d)]
    names = [d.name for d in changeable if not _is_text_left_alone(d, outline)]
    internal = [d for d in outline.declarations if d.is_internal and d.kind in (Kind.FUNCTION, Kind.TYPE)]
    return names + [d.name for d in internal if _MUTABLE_LOCAL.search(d.body)]


def state_in_use(outline: Outline, words: Collection[str]) -> list[str]:
    """The state that code with these words touches. Another file may assign to a pointer to text."""
    changeable = [d.name for d in file_local_variables(outline) if not is_constant(d)]
    return [name for name in dict.fromkeys([*mutable_state(outline), *changeable]) if name in words]


def uses_address(outline: Outline, variable: str, *, is_array: bool) -> bool:
    name = re.escape(variable)
    as_pointer = rf"|(?:[=!]=|\breturn)\s*{name}\b(?!\s*\[)|\b{name}\s*[=!]=" if is_array else ""
    by_reference = (d.body for d in outline.template_definitions if "&" in d.specifiers[-1:])
    if any(re.search(rf"(?:\breturn|[?:])\s*(?:\w+::)*{name}\s*[;:]", body) for body in by_reference):
        return True
    return bool(re.search(rf"(?:[=(,]|\breturn)\s*&\s*(?:\w+::)*{name}\b(?!\s*\[){as_pointer}", outline.code))


@cache_until_exit
def _run_at_start_or_exit(outline: Outline) -> list[str]:
    functions = [d for d in outline.declarations if d.kind is Kind.FUNCTION] if "structor" in outline.code else []
    return [
        d.name
        for d in functions
        if re.search(r"\b(__)?(con|de)structor", " ".join(d.specifiers) + d.body.partition("{")[0])
    ]


def has_start_up_attribute(outline: Outline) -> bool:
    """Anywhere, as on a member of a template."""
    words = ("constructor", "destructor", "__constructor__", "__destructor__")
    return not outline.used_words.isdisjoint(words) and not outline.used_words.isdisjoint(("__attribute__", "gnu"))


def _may_act(variable: Declaration) -> bool:
    return "constexpr" not in variable.specifiers


@cache_until_exit
def _made_for_each_source(outline: Outline) -> list[Declaration]:
    unnamed = [d for d in outline.declarations if d.kind is Kind.TYPE and not d.name and "enum" not in d.specifiers]
    offsets = {d.offset for d in file_local_variables(outline)}
    return [*filter(_may_act, file_local_variables(outline)), *(d for d in unnamed if d.offset in offsets)]


def side_effects(outline: Outline, names: Names) -> list[str]:
    """The file-local variables and start-up functions that may do more than give themselves a fixed value."""
    effects = Effects(names.with_those_in(outline))
    found = [d.name or "an unnamed class" for d in _made_for_each_source(outline) if effects.of(d)]
    return [*_run_at_start_or_exit(outline), *found]


def counters(outline: Outline, names: Names) -> set[str]:
    """The classes by which its file-local variables set something up once for a program."""
    effects = Effects(names)
    for variable in _made_for_each_source(outline):
        effects.of(variable)
    return effects.counters


@cache_until_exit
def has_file_local_things(outline: Outline) -> bool:
    kinds = (file_local_variables, mutable_state, anonymous_classes, _run_at_start_or_exit)
    return any(kind(outline) for kind in kinds)


@cache_until_exit
def plain_definitions(outline: Outline) -> list[Declaration]:
    """The functions and variables that a linker accepts only once, explicit specializations among them."""
    local = file_local_variables(outline)
    return [
        d
        for d in outline.declarations
        if d.kind in (Kind.FUNCTION, Kind.VARIABLE)
        and d.is_definition
        and not (d.is_template or d.is_inline or d.is_internal or d in local)
        and not (d.is_specialization and d.kind is Kind.VARIABLE and {"=", "(", "{"}.isdisjoint(d.arguments))
        # A macro among the specifiers may stand for `inline`. The object's symbols settle that later.
        and not any(word.isupper() and len(word) > 3 for word in d.specifiers)
    ]


def why_bound(outline: Outline, files: Mapping[str, Outline], *, judges_definitions: bool = True) -> str:
    """Why a file may be compiled only once; empty if nothing speaks against twice.

    What looks like a plain definition in a header or a macro is mostly under a condition, so there the object decides.
    """
    if names := mutable_state(outline):
        return f"keeps file-local state in {names[0]}"
    if names := side_effects(outline, Names.of([*files.values(), outline])):
        return f"has a side effect in {names[0]}"
    if judges_definitions and (plain := plain_definitions(outline)):
        return f"also defines {'::'.join([*plain[0].qualifier, plain[0].name])}, which is not a template"
    return ""


@cache_until_exit
def has_private_names(outline: Outline) -> bool:
    """Whether it holds names, macros or using-directives that could reach into a file compiled after it."""
    return bool(outline.macros) or any(d.is_internal or d.kind is Kind.USING for d in outline.declarations)


def is_stateless(outline: Outline) -> bool:
    data = [d for d in plain_definitions(outline) if d.kind is Kind.VARIABLE]
    return not (
        data or mutable_state(outline) or side_effects(outline, Names.of([outline])) or _has_static_locals(outline)
    )


def _has_static_locals(outline: Outline) -> bool:
    return any(_MUTABLE_LOCAL.search(d.body) for d in plain_definitions(outline))


@cache_until_exit
def template_data(outline: Outline) -> list[Declaration]:
    """The static data members and variable templates that may have an initialiser to run."""
    return [d for d in outline.template_definitions if d.kind is Kind.VARIABLE and _may_act(d)]


@cache_until_exit
def start_up_data(outline: Outline) -> list[Declaration]:
    """Those whose initialisers call or change something."""
    return [d for d in template_data(outline) if acts_or_calls(" ".join(d.arguments))]


def is_idle_at_start(variable: "Instance", names: Names) -> bool:
    """Whether surely nothing but the variable itself is touched when it is made and destroyed."""
    named = [d for d in names.declarations(variable.path[-1]) if d.kind is Kind.VARIABLE and d.is_template]
    found = [d for d in named if d.qualifier[-1:] == (variable.path[-2:-1] if variable.is_member_of_template else ())]
    effects = Effects(names, is_strict=True)
    return bool(found) and not any(effects.of(d, variable.arguments) for d in found)
