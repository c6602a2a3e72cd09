"""What makes a file unfit to be compiled twice into one program: plain definitions, state and side effects."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING

from scons_inst.engine.effects import Effects, Lookup, acts_or_calls
from scons_inst.source.declaration import Declaration, Kind
from scons_inst.source.outline import Outline

if TYPE_CHECKING:
    from scons_inst.instance import Instance

_MUTABLE_LOCAL = re.compile(r"\b(?:static|thread_local)\b(?!\s+(?:const|constexpr)\b)(?![^;={]*\)\s*(?:const\s*)?\{)")


def _is_constant(variable: Declaration) -> bool:
    specifiers = variable.specifiers
    after_pointer = specifiers[max((n for n, word in enumerate(specifiers) if word == "*"), default=0) :]
    is_text = "const" in specifiers and "char" in specifiers
    return "constexpr" in specifiers or "const" in after_pointer or is_text


def _is_file_local(variable: Declaration) -> bool:
    is_plain_constant = "const" in variable.specifiers and "extern" not in variable.specifiers
    is_constant = is_plain_constant or "constexpr" in variable.specifiers
    return variable.is_internal or (is_constant and not variable.qualifier and "inline" not in variable.specifiers)


def variables(outline: Outline) -> list[Declaration]:
    return [d for d in outline.declarations if d.kind is Kind.VARIABLE and d.is_definition]


@cache
def file_local_variables(outline: Outline) -> list[Declaration]:
    return [d for d in variables(outline) if _is_file_local(d) and not d.is_template]


@cache
def anonymous_classes(outline: Outline) -> list[Declaration]:
    return [
        d
        for d in outline.declarations
        if d.kind is Kind.TYPE and "" in d.scope and d.name and "enum" not in d.specifiers
    ]


@cache
def mutable_state(outline: Outline) -> list[str]:
    """The file-local variables that can change, and the file-local functions and classes that hold such."""
    names = [d.name for d in file_local_variables(outline) if not _is_constant(d) and d.name]
    internal = [d for d in outline.declarations if d.is_internal and d.kind in (Kind.FUNCTION, Kind.TYPE)]
    return names + [d.name for d in internal if _MUTABLE_LOCAL.search(d.body)]


def state_in_use(outline: Outline, words: Collection[str]) -> list[str]:
    """The state that code with these words may touch, directly or through the file's own functions and classes."""
    names = mutable_state(outline)
    users = (
        [d for d in outline.declarations if d.name in words and d.kind in (Kind.FUNCTION, Kind.TYPE)] if names else []
    )
    return [name for name in names if name in words or any(name in user.body_words for user in users)]


def uses_address(outline: Outline, variable: str, *, is_array: bool) -> bool:
    name = re.escape(variable)
    as_pointer = rf"|(?:[=!]=|\breturn)\s*{name}\b(?!\s*\[)|\b{name}\s*[=!]=" if is_array else ""
    return bool(re.search(rf"(?:[=(,]|\breturn)\s*&\s*(?:\w+::)*{name}\b(?!\s*\[){as_pointer}", outline.code))


def lookup_in(outlines: Iterable[Outline]) -> Lookup:
    files = list(outlines)
    return lambda name: [found for outline in files for found in outline.by_name.get(name, ())]


@cache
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


def side_effects(outline: Outline, declarations: Lookup) -> list[str]:
    """The file-local variables and start-up functions that run the user's code."""
    found = [d.name for d in filter(_may_act, file_local_variables(outline)) if Effects(declarations).of(d)]
    return [*_run_at_start_or_exit(outline), *found]


def counters(outline: Outline, declarations: Lookup) -> set[str]:
    """The classes by which its file-local variables set something up once for a program."""
    effects = Effects(declarations)
    for variable in filter(_may_act, file_local_variables(outline)):
        effects.of(variable)
    return effects.counters


@cache
def has_file_local_things(outline: Outline) -> bool:
    kinds = (file_local_variables, mutable_state, anonymous_classes, _run_at_start_or_exit)
    return any(kind(outline) for kind in kinds)


@cache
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
    if names := side_effects(outline, lookup_in([*files.values(), outline])):
        return f"has a side effect in {names[0]}"
    if judges_definitions and (plain := plain_definitions(outline)):
        return f"also defines {'::'.join([*plain[0].qualifier, plain[0].name])}, which is not a template"
    return ""


@cache
def has_private_names(outline: Outline) -> bool:
    """Whether it holds names, macros or using-directives that could reach into a file compiled after it."""
    return bool(outline.macros) or any(d.is_internal or d.kind is Kind.USING for d in outline.declarations)


def is_stateless(outline: Outline) -> bool:
    data = [d for d in plain_definitions(outline) if d.kind is Kind.VARIABLE]
    return not (
        data or mutable_state(outline) or side_effects(outline, lookup_in([outline])) or _has_static_locals(outline)
    )


def _has_static_locals(outline: Outline) -> bool:
    return any(_MUTABLE_LOCAL.search(d.body) for d in plain_definitions(outline))


@cache
def template_data(outline: Outline) -> list[Declaration]:
    """The static data members and variable templates that may have an initialiser to run."""
    return [d for d in outline.template_definitions if d.kind is Kind.VARIABLE and _may_act(d)]


@cache
def start_up_data(outline: Outline) -> list[Declaration]:
    """Those whose initialisers call or change something."""
    return [d for d in template_data(outline) if acts_or_calls(" ".join(d.arguments))]


def is_idle_at_start(variable: "Instance", declarations: Lookup) -> bool:
    """Whether surely nothing but the variable itself is touched when it is made and destroyed."""
    named = [d for d in declarations(variable.path[-1]) if d.kind is Kind.VARIABLE and d.is_template]
    found = [d for d in named if d.qualifier[-1:] == (variable.path[-2:-1] if variable.is_member_of_template else ())]
    effects = Effects(declarations, is_strict=True)
    return bool(found) and not any(effects.of(d, variable.arguments) for d in found)
