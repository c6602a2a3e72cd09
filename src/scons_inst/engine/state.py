"""What makes a file unfit to be compiled twice into one program: plain definitions, state and side effects."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING

from scons_inst.source.declaration import Declaration, Kind
from scons_inst.source.outline import Outline
from scons_inst.source.words import BUILTIN_WORDS, identifiers

if TYPE_CHECKING:
    from scons_inst.instance import Instance

_MUTABLE_LOCAL = re.compile(r"\b(?:static|thread_local)\b(?!\s+(?:const|constexpr)\b)(?![^;={]*\)\s*(?:const\s*)?\{)")
_CALLED = re.compile(r"([^\W\d]\w*) [({]")
_WRITES = re.compile(r"\+\+|--|printf|puts|cout|cerr|\brand\b|\batexit\b|\[ [&=]? ?\] [({]")
Lookup = Callable[[str], Iterable[Declaration]]
_RUNS_ONCE = re.compile(r"\bif\s*\(\s*(?:!\s*[\w:]+|!?\s*[\w:]+\s*(?:\+\+|--)|(?:\+\+|--)\s*[\w:]+|[\w:]+\s*==\s*0)")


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


@cache
def _runs_code(found: Declaration) -> bool:
    if found.kind is Kind.FUNCTION:
        return not found.qualifier and "constexpr" not in found.specifiers
    pattern = rf"(constexpr\s+(?:explicit\s+)?)?\b{re.escape(found.name)}\s*\([^;{{]*(;|\{{[^}}]*)"
    own = re.findall(pattern, found.body) if found.kind is Kind.TYPE else []
    return any(not is_constexpr and _has_effect(body) for is_constexpr, body in own)


def _does_something(name: str, declarations: Lookup) -> bool:
    """Whether constructing this class, or calling this function, may have a side effect each time."""
    return any(map(_runs_code, declarations(name)))


def lookup_in(outlines: Iterable[Outline]) -> Lookup:
    files = list(outlines)
    return lambda name: [found for outline in files for found in outline.by_name.get(name, ())]


def _has_effect(body: str) -> bool:
    # A constructor that tests a counter first is the usual way to initialise something once from a header.
    return body == ";" or (bool(re.search(r"[(]|<<|\+\+|--|[-+|]=", body)) and not _RUNS_ONCE.search(body))


@cache
def _run_at_start_or_exit(outline: Outline) -> list[str]:
    functions = [d for d in outline.declarations if d.kind is Kind.FUNCTION] if "structor" in outline.code else []
    return [
        d.name
        for d in functions
        if re.search(r"\b(__)?(con|de)structor", " ".join(d.specifiers) + d.body.partition("{")[0])
    ]


@cache
def _what_initialisers_run(outline: Outline) -> list[tuple[str, bool, frozenset[str]]]:
    """For each file-local variable: whether its initialiser plainly writes, and the classes and functions it names."""
    found = []
    for variable in file_local_variables(outline):
        initializer = " ".join(variable.arguments)
        is_object = not {"*", "&"} & set(variable.specifiers)
        named = frozenset(_CALLED.findall(initializer)) | identifiers(" ".join(variable.specifiers[-1:] * is_object))
        if "constexpr" not in variable.specifiers:
            found.append((variable.name, bool(_WRITES.search(initializer)), named - BUILTIN_WORDS))
    return found


def side_effects(outline: Outline, declarations: Lookup) -> list[str]:
    """The file-local variables and start-up functions that run the user's code."""
    runs = _what_initialisers_run(outline)
    found = [
        name for name, writes, named in runs if writes or any(_does_something(each, declarations) for each in named)
    ]
    return [*_run_at_start_or_exit(outline), *found]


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
def start_up_data(outline: Outline) -> list[Declaration]:
    """The static data members and variable templates whose initialisers call something."""
    data = [d for d in outline.template_definitions if d.kind is Kind.VARIABLE and "constexpr" not in d.specifiers]
    return [d for d in data if set(_CALLED.findall(" ".join(d.arguments))) - BUILTIN_WORDS - d.template_parameters]


def is_idle_at_start(variable: "Instance", files: Mapping[str, Outline]) -> bool:
    """Whether nothing but the variable itself is touched when it is initialised."""
    named = [(outline, d) for outline in files.values() for d in outline.by_name.get(variable.path[-1], ())]
    found = [(o, d) for o, d in named if d.kind is Kind.VARIABLE and d.qualifier[-1:] in ((), variable.path[-2:-1])]
    types = {word for _, d in found for word in d.specifiers[-1:] + d.specifiers[:1]} - BUILTIN_WORDS
    if any(types & d.template_parameters for _, d in found) or not all(
        any(t in o.by_name for o in files.values()) for t in types
    ):
        types |= variable.argument_heads
    is_called = any(d in start_up_data(outline) for outline, d in found)
    return bool(found) and not is_called and not any(_does_something(name, lookup_in(files.values())) for name in types)
