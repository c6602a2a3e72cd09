"""Declarations that may do something although nothing calls them. These raise doubt, and never clear anything."""

import functools
import re

from scons_inst.cxx.declaration import Declaration, Kind, split
from scons_inst.cxx.members import static_variables
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import BUILTIN_WORDS, identifiers

RUN_UNASKED = frozenset({"constructor", "destructor", "__constructor__", "__destructor__"})
"""The attributes of functions that the loader calls."""
_KEEPING_ATTRIBUTE = re.compile(r"(?:__attribute__|\[ ?\[)[^;{}]*?\b(?:__)?(?:constructor|destructor|section)(?:__)?\b")
_STANDARD_INTEGER = re.compile(r"(?:std :: )?\b(?:size|ptrdiff|u?int(?:8|16|32|64|ptr|max))_t\b")


def is_arithmetic(variable: Declaration) -> bool:
    """Or an array of such, as far as its own text says."""
    words = _STANDARD_INTEGER.sub("int", " ".join(variable.specifiers)).split()
    return BUILTIN_WORDS.issuperset(words)


def may_run_code(variable: Declaration) -> bool:
    tokens = list(variable.arguments)
    value = tokens[tokens.index("=") :] if "=" in tokens else []
    is_a_pointer = "*" in variable.specifiers[-2:] and variable.specifiers[-1] != ">"
    is_builtin = is_a_pointer or is_arithmetic(variable)
    is_literal = "(" not in tokens and identifiers(" ".join(value)) <= BUILTIN_WORDS
    is_literal = is_literal and identifiers(variable.body) <= BUILTIN_WORDS
    return "constexpr" not in variable.specifiers and not (is_builtin and is_literal)


def is_run_unasked(found: Declaration) -> bool:
    head = " ".join(found.specifiers) + found.body.partition("{")[0]
    return found.kind is Kind.FUNCTION and "structor" in head and not RUN_UNASKED.isdisjoint(identifiers(head))


def is_kept_unasked(found: Declaration) -> bool:
    """Whether it has, or holds something with, an attribute by which the loader or a linker's table finds it."""
    return is_run_unasked(found) or bool(_KEEPING_ATTRIBUTE.search(" ".join([*found.specifiers, found.body])))


def may_be_set_up(found: Declaration) -> bool:
    """Whether it is a variable that may run code. `template <class T> Entry entry(T::name);` reads like a function."""
    if found.kind is not Kind.FUNCTION:
        return found.kind is Kind.VARIABLE and may_run_code(found)
    if found.is_definition or found.qualifier or not found.arguments or "void" in found.specifiers:
        return False
    for tokens in split(list(found.arguments), ","):
        words = [token for token in tokens if token.isidentifier()]
        is_named = len(tokens) > 1 and tokens[-1].isidentifier() and tokens[-2] not in ("::", ".", "->")
        is_a_type = tokens[-1:] in (["&"], ["&&"], ["*"], ["..."], [">"]) or not BUILTIN_WORDS.isdisjoint(words[:1])
        if is_named or is_a_type or "=" in tokens or found.template_parameters.issuperset(tokens):
            return False
    return found.name.isidentifier()


def acts_without_a_symbol(found: Declaration) -> bool:
    """Whether a definition can change a program in which no object refers to it."""
    if found.is_specialization:
        return True
    return found.is_template and (is_kept_unasked(found) or may_be_set_up(found))


def inline_members(found: Declaration) -> list[Declaration]:
    """A class's `static inline` data members that may run code."""
    members = static_variables(found) if "inline" in found.body else []
    return [each for each in members if "inline" in each.specifiers and may_run_code(each)]


def _reads_like_a_function(found: Declaration, outline: Outline) -> bool:
    """`inline Entry entry(name);` is a variable if `name` is a value. It reads like a function with no body."""
    if found.kind is not Kind.FUNCTION or found.is_definition or not found.arguments:
        return False
    is_own = found.is_internal or found.is_inline or "const" in found.specifiers
    has_a_type = not BUILTIN_WORDS.isdisjoint(found.arguments[:1]) or found.arguments[-1] in ("&", "*")
    return is_own and not has_a_type and len(outline.by_name[found.name]) == 1


@functools.lru_cache(maxsize=1 << 13)
def may_start_something(outline: Outline) -> bool:
    """Whether a source that reads the file may get code that runs before main, templates aside."""
    for found in outline.declarations:
        if found.is_template:
            continue
        if found.kind is Kind.VARIABLE and found.is_definition and may_run_code(found):
            return True
        if found.kind is Kind.MACRO_CALL or is_run_unasked(found):
            return True
        if inline_members(found) or _reads_like_a_function(found, outline):
            return True
    return not outline.is_understood


def is_a_constant(found: Declaration) -> bool:
    """One that needs no code to set it up, and is no pointer that could be changed."""
    own_words = " ".join(found.specifiers).rpartition("*")[2].split()
    is_const = "const" in own_words or "constexpr" in found.specifiers
    return found.kind is Kind.VARIABLE and is_const and not may_run_code(found)


def may_hold_a_variable(found: Declaration) -> bool:
    if found.kind is Kind.VARIABLE and (found.is_internal or not found.is_template):
        return True
    is_own = found.is_internal or not (found.is_template or found.is_inline)
    if is_own and (not found.is_definition or not {"static", "thread_local"}.isdisjoint(found.body_words)):
        return found.kind is not Kind.USING
    return found.kind is Kind.MACRO_CALL or not RUN_UNASKED.isdisjoint(found.specifiers)


@functools.lru_cache(maxsize=1 << 13)
def may_have_variables(outline: Outline) -> bool:
    """Whether a file of definitions may have variables or start-up code that must exist once."""
    return any(map(may_hold_a_variable, outline.declarations)) or not outline.is_understood
