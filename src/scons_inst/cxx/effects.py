"""Declarations that may do something although nothing calls them. These raise doubt, and never clear anything."""

import functools
import re
from collections.abc import Sequence

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import BUILTIN_WORDS, identifiers

RUN_UNASKED = frozenset({"constructor", "destructor", "__constructor__", "__destructor__"})
"""The attributes of functions that the loader calls."""
_STANDARD_INTEGER = re.compile(r"(?:std :: )?\b(?:size|ptrdiff|u?int(?:8|16|32|64|ptr|max))_t\b")
_INLINE_MEMBER = re.compile(r"\b(?:static\s+inline|inline\s+static)\b(?:(?!operator)[^;(){}=])*?(\w+)\s*[={;]")


def may_run_code(variable: Declaration) -> bool:
    tokens = list(variable.arguments)
    value = tokens[tokens.index("=") :] if "=" in tokens else []
    words = _STANDARD_INTEGER.sub("int", " ".join(variable.specifiers)).split()
    is_builtin = "*" in variable.specifiers[-2:] or BUILTIN_WORDS.issuperset(words)
    is_literal = "(" not in tokens and identifiers(" ".join(value)) <= BUILTIN_WORDS
    is_literal = is_literal and identifiers(variable.body) <= BUILTIN_WORDS
    return "constexpr" not in variable.specifiers and not (is_builtin and is_literal)


def acts_without_a_symbol(found: Declaration) -> bool:
    """Whether a definition can change a program in which no object refers to it."""
    if found.is_specialization:
        return True
    if found.kind is Kind.VARIABLE:
        return found.is_template and may_run_code(found)
    attributes = identifiers(" ".join(found.specifiers) + found.body.partition("{")[0])
    return found.is_template and not RUN_UNASKED.isdisjoint(attributes)


def _inline_members(found: Declaration) -> list[str]:
    """The names of a class's `static inline` data members."""
    if found.kind is not Kind.TYPE or "inline" not in found.body:
        return []
    return [member[1] for member in _INLINE_MEMBER.finditer(found.body) if "constexpr" not in member[0]]


def may_start_something(outline: Outline) -> bool:
    """Whether a source that reads the file may get code that runs before main, templates aside."""
    for found in outline.declarations:
        if found.is_template:
            continue
        if found.kind is Kind.VARIABLE and found.is_definition and may_run_code(found):
            return True
        if _inline_members(found) or reads_like_a_function(found, outline):
            return True
        if not RUN_UNASKED.isdisjoint(found.specifiers):
            return True
    return False


def _has_an_initialiser(variable: Declaration, outlines: Sequence[Outline]) -> bool:
    """Of its own, or in the default constructor of its class."""
    if not {"=", "(", "{"}.isdisjoint(variable.arguments):
        return True
    outermost = re.sub(r"<.*>", "", " ".join(variable.specifiers)).split()
    name = next((word for word in reversed(outermost) if word.isidentifier() and word != "const"), "")
    return name in variable.template_parameters or any(_has_a_constructor(each, name) for each in outlines)


@functools.lru_cache(maxsize=1 << 16)
def _has_a_constructor(outline: Outline, name: str) -> bool:
    """A default one that may do something."""
    for call in re.finditer(rf"{name}\s*\(\s*\)(?![^;{{]*(?:=\s*de|\{{\s*\}}))", outline.code):
        if not re.match(r"[~\w]", outline.code[call.start() - 1]):
            return True
    return False


@functools.lru_cache(maxsize=1 << 13)
def _templates_variables(outline: Outline) -> tuple[list[Declaration], set[frozenset[str]]]:
    """Those outside classes that may run code, and the inline members."""
    templates = [each for each in outline.declarations if each.is_template]
    members = {frozenset([each.name, member]) for each in templates for member in _inline_members(each)}
    return [each for each in templates if each.kind is Kind.VARIABLE and may_run_code(each)], members


def started_variables(outlines: Sequence[Outline]) -> set[frozenset[str]]:
    """The templates' variables that may run code before main once they are named, each as its name and its class's."""
    found = set()
    for variables, members in map(_templates_variables, outlines):
        found |= members
        for each in variables:
            if _has_an_initialiser(each, outlines):
                found.add(frozenset([*each.qualifier[-1:], each.name]))
    return found


def naming_any(
    variables: set[frozenset[str]], functions: list[Declaration], outlines: Sequence[Outline]
) -> list[Declaration]:
    """The functions that name one of these variables, perhaps by way of the function templates in the outlines."""
    templates = [each for outline in outlines for each in outline.template_definitions if each.kind is Kind.FUNCTION]
    left = dict.fromkeys([*functions, *templates] if variables else ())
    wanted = [each for each in functions if each in left]
    while variables:
        new = [each for each in left if any(_names(each, words) for words in variables)]
        for each in new:
            del left[each]
        variables = {frozenset([*each.qualifier[-1:], each.name]) for each in new}
    return [each for each in wanted if each not in left]


def _names(found: Declaration, words: frozenset[str]) -> bool:
    return all(word in found.body_words or word in found.qualifier for word in words)


def reads_like_a_function(found: Declaration, outline: Outline) -> bool:
    """`static Entry entry(name);` is a variable if `name` is a value. It reads like a function with no body."""
    is_declaration = found.kind is Kind.FUNCTION and found.is_internal and not found.is_definition
    return is_declaration and bool(found.arguments) and len(outline.by_name[found.name]) == 1
