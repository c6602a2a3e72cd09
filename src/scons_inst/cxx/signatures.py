"""Whether two declarations are of the same thing, as far as their text shows."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable

from scons_inst.cxx import declaration
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.preprocessed import MAIN, Preprocessed
from scons_inst.cxx.words import BUILTIN_WORDS

_NO_PART_OF_A_SIGNATURE = frozenset("inline static extern constexpr friend typename __extension__ 0".split())
_FRIEND = re.compile(r"(?:\btemplate\s*<[^;{}]*?)?\bfriend\b[^;{}]*(?=;)")
_STANDARD_NAME = re.compile(r"\bstd :: (?:\w+ :: )*(\w+)")


def _without_attributes(tokens: list[str]) -> list[str]:
    kept, at = [], 0
    while at < len(tokens):
        if tokens[at] == "__attribute__" and at + 1 < len(tokens):
            at = declaration.after_group(tokens, at + 1)
        elif tokens[at : at + 2] == ["[", "["]:
            at = declaration.after_group(tokens, at)
        else:
            kept.append(tokens[at])
            at += 1
    return kept


def _template_parameters(found: Declaration) -> tuple[list[list[str]], dict[str, str]]:
    """The kind of each, without its name and default, and a number for each name."""
    kinds, numbers = [], {}
    for number, parameter in enumerate(declaration.split(list(found.template_head[2:-1]), ",")):
        tokens = declaration.split(parameter, "=")[0]
        if len(tokens) > 1 and tokens[-1].isidentifier() and tokens[-1] not in BUILTIN_WORDS and tokens[-2] != "::":
            numbers[tokens[-1]] = f"${number}"
            tokens = tokens[:-1]
        kinds.append(["class"] if tokens == ["typename"] else tokens)
    return kinds, numbers


@functools.lru_cache(maxsize=1 << 16)
def signature_of(found: Declaration) -> tuple[object, ...]:
    """Equal for a declaration and its definition, if they are spelt alike but for the names of their parameters."""
    if found.kind is not Kind.FUNCTION:
        return found.kind, found.scope, found.name, found.arguments, found.is_specialization
    kinds, numbers = _template_parameters(found)

    def normalised(tokens: list[str]) -> tuple[str, ...]:
        kept = [token for token in _without_attributes(tokens) if token not in _NO_PART_OF_A_SIGNATURE]
        # `const T&` and `T const&` are one type, and `T* const` and `Box<const T>` are others.
        stars = [
            f"{kept[:at].count('*')} {kept[:at].count('<') - kept[:at].count('>')} {kept[:at].count(',')}"
            for at, token in enumerate(kept)
            if token == "const"
        ]
        return (*(numbers.get(token, token) for token in kept if token != "const"), *stars)

    trailing = declaration.tokenize(found.body.partition("{")[0])
    parts = [*kinds, list(found.specifiers), *map(list, found.parameter_types), trailing]
    return found.name, found.is_specialization, *map(normalised, parts)


def has_constrained_twins(overloads: Iterable[Declaration]) -> bool:
    """Whether two take the same parameters under other constraints. Those are no part of a symbol."""
    constraints = defaultdict(set)
    for found in (each for each in overloads if each.kind is Kind.FUNCTION and not each.is_specialization):
        kinds, numbers = _template_parameters(found)
        tokens = [*found.specifiers, *declaration.tokenize(found.body.partition("{")[0])]
        required = tokens[tokens.index("requires") :] if "requires" in tokens else []
        taken, constraint = (
            " ".join(numbers.get(token, token) for part in parts for token in part)
            for parts in (found.parameter_types, [*kinds, required])
        )
        constraints[found.scope, len(kinds), taken].add(constraint)
    return any(len(each) > 1 for each in constraints.values())


def types_in(found: Declaration) -> frozenset[str]:
    """The names of the types that it takes or is specialized for, apart from those of the standard library."""
    if found.kind is Kind.FUNCTION:
        text = " ".join(token for tokens in found.parameter_types for token in tokens)
    else:
        text = " ".join(found.arguments)
    return found.type_words - {"std", "size_t", "ptrdiff_t", *_STANDARD_NAME.findall(text)}


@functools.lru_cache(maxsize=1 << 12)
def friends_in(code: str) -> list[Declaration]:
    """Those that it declares without a body."""
    statements = _FRIEND.findall(code) if "friend" in code else []
    return [found for each in statements for found in declaration.read(declaration.tokenize(each), (), 0, "")]


def is_announced(found: Declaration, before: Preprocessed, *, is_by_headers: bool = False) -> bool:
    """Whether it only defines what the source or its headers declare, as a friend or otherwise."""
    earlier = [each for path, each in before.declarations(found.name) if path != MAIN or not is_by_headers]
    earlier = [each for each in earlier if each is not found and each.namespace == found.namespace]
    signature = signature_of(found)
    if signature in map(signature_of, earlier):
        return True
    friends = [each for text in before.texts if "friend" in text.words for each in friends_in(text.outline.code)]
    return any(each.name == found.name and signature_of(each) == signature for each in friends)
