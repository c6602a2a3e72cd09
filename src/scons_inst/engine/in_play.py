"""The types that some definitions can have a value of, though they may never name them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scons_inst.cxx.declaration import Declaration, Kind, split
from scons_inst.cxx.members import statements, without_arguments
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import BUILTIN_WORDS, identifiers
from scons_inst.engine.effects import Names
from scons_inst.lazy import cache_until_exit

_DECLARED = re.compile(r"(\w+) ?(?:[(;,=[{)]|:(?!:)|$)")
_DEDUCED_FROM = re.compile(r"(\w+) <(?!.*> ::)")


class _Lead(NamedTuple):
    """Code that has some classes in play can come to the words of a text."""

    needs: tuple[str, ...]
    text: str
    member: str = ""
    """A name that it needs besides those classes."""


def _through_members(found: Declaration) -> Iterator[_Lead]:
    yield _Lead((), found.body.partition("{")[0])
    for head, braces in statements(found.body):
        plain = without_arguments(head)
        names = set(_DECLARED.findall(plain)) - BUILTIN_WORDS
        is_nested = re.match(r"(?:template )?\s*(?:typedef )?(?:struct|class|union|enum)\b", plain)
        if is_nested:
            names |= set(_DECLARED.findall(" ".join(braces.split()))) - BUILTIN_WORDS
        # A plain function means what it meant where it was defined.
        is_open = is_nested or found.is_template or re.search(r"\b(?:template|auto)\b", plain)
        body = braces if is_open else ""
        if re.search(r"\boperator\b", plain):
            yield _Lead((), head + body)
        elif re.match(rf"[^(=]*\b{re.escape(found.name)} ?\(", plain):
            yield _Lead((), head.partition(")")[2] + body)
        else:
            yield from (_Lead((), head + body, name) for name in names)
            yield _Lead((), body * ("virtual" in plain))


@cache_until_exit
def _leads(found: Declaration) -> list[_Lead]:
    """For one whose name is in play."""
    head = " ".join([found.template_defaults, *found.specifiers])
    is_open = found.is_template or "auto" in found.specifiers
    match found.kind:
        case Kind.TYPE:
            return [_Lead((), found.template_defaults), *_through_members(found)]
        case Kind.FUNCTION:
            needs = found.qualifier[-1:]
            if found.is_template and found.name.startswith("operator") and not needs:
                needs = tuple(name for tokens in found.parameter_types for name in _deduced_from(tokens))
            if not is_open:
                return [_Lead(needs, f"{head} {found.body.partition('{')[0]}")]
            # An argument may be converted to a parameter's type, or be left to a default.
            parameters = split(list(found.arguments), ",")
            made = (token for tokens in parameters if "=" in tokens or not _deduced_from(tokens) for token in tokens)
            return [_Lead(needs, " ".join([head, *made, found.body]))]
        case Kind.VARIABLE:
            return [_Lead(found.qualifier[-1:], f"{head} {' '.join(found.body_words) * is_open}")]
        case _:
            return [_Lead((), " ".join([found.template_defaults, *found.body_words]))]


def _deduced_from(parameter: Sequence[str]) -> list[str]:
    """The class template that an argument must be an instance of. One of the library's may have any name."""
    return _DEDUCED_FROM.findall(" ".join(parameter))[:1] if "::" not in parameter else []


@cache_until_exit
def _unnamed_leads(outline: Outline) -> list[_Lead]:
    """Operators are used without their names, and so are enums."""
    operators = [lead for d in outline.declarations if d.name.startswith("operator") for lead in _leads(d)]
    enums = [d for d in outline.declarations if d.kind is Kind.TYPE and "enum" in d.specifiers]
    return operators + [_Lead((), d.name, word) for d in enums for word in d.body_words - BUILTIN_WORDS]


def _is_class(word: str, names: Names) -> bool:
    return any(found.kind is Kind.TYPE for found in names.declarations(word))


def types_in_play(words: Iterable[str], names: Names, files: Iterable[Outline]) -> set[str]:
    """The words, and those that they lead to through aliases, results, members, templates and macros."""
    found: set[str] = set()
    blocked: dict[str, list[_Lead]] = defaultdict(list)
    waiting = [_Lead((), " ".join(words)), *(lead for outline in files for lead in _unnamed_leads(outline))]
    while waiting:
        lead = waiting.pop()
        # A qualifier may be a namespace, which need not be named.
        classes = (word for word in lead.needs if word not in found and _is_class(word, names))
        if lacking := next(classes, lead.member * (lead.member not in found)):
            blocked[lacking].append(lead)
            continue
        new = identifiers(lead.text) - found
        found |= new
        for word in new:
            waiting += blocked.pop(word, ())
            waiting += (each for name in (word, f"~{word}") for d in names.declarations(name) for each in _leads(d))
            waiting += (_Lead((), text) for text in names.macros(word))
    return found
