"""Declarations that may do something although nothing calls them. These raise doubt, and never clear anything."""

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import BUILTIN_WORDS, identifiers

RUN_UNASKED = frozenset({"constructor", "destructor", "__constructor__", "__destructor__"})
"""The attributes of functions that the loader calls."""


def may_run_code(variable: Declaration) -> bool:
    tokens = list(variable.arguments)
    value = tokens[tokens.index("=") :] if "=" in tokens else []
    is_builtin = "*" in variable.specifiers[-2:] or BUILTIN_WORDS.issuperset(variable.specifiers)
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


def reads_like_a_function(found: Declaration, outline: Outline) -> bool:
    """`static Entry entry(name);` is a variable if `name` is a value. It reads like a function with no body."""
    is_declaration = found.kind is Kind.FUNCTION and found.is_internal and not found.is_definition
    return is_declaration and bool(found.arguments) and len(outline.by_name[found.name]) == 1
