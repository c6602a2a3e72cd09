"""Which names a piece of code comes to use, by way of the functions, classes and macros that it names.

    inline int total(Cart c) { return c.sum() + fee(c); }

A source that names `total` uses `Cart`, `sum` and `fee` too, and all that those use. Overloads, and members of
different classes, are not told apart, so this errs towards too much.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.preprocessed import MAIN, FileText, fragment_name
from scons_inst.cxx.signatures import types_in
from scons_inst.cxx.words import KEYWORDS, free_identifiers, identifiers

ALWAYS = ""
"""As a name: for code that runs whether or not anything names it."""
_MARK = re.compile(r"[{};]")
_CONTINUES = re.compile(r"\s*[,{();]")
_ARGUMENTS = re.compile(r"<[^<>{};]*>|\b(?:decltype|__attribute__|alignas)\s*\((?:[^()]|\([^()]*\))*\)")
_UNEVALUATED = re.compile(
    r"\b(?:__)?(?:decltype|typeof|sizeof|noexcept|typeid)\w*\s*\([^;{]*|\b(?:requires|concept)\b.*", re.DOTALL
)
_DELETED = re.compile(r"=\s*delete\s*;")
_MEMBER_FUNCTION = re.compile(r"[^(={]*?(\w+)\s*\(")
# The compiler calls these by itself, as in a range-based for.
CALLED_UNNAMED = frozenset({"begin", "end", "get"})
_IMPLICIT = CALLED_UNNAMED | {"operator", "virtual", "override", "final"}


@dataclass(frozen=True)
class Use:
    """What one declaration names."""

    words: frozenset[str]
    free_words: frozenset[str]
    unevaluated: frozenset[str] = frozenset()
    """Those that may be in a call which the compiler only examines, as in `decltype(size(x))`."""

    def __or__(self, other: "Use") -> "Use":
        return Use(self.words | other.words, self.free_words | other.free_words, self.unevaluated | other.unevaluated)

    @staticmethod
    def of(code: str, own_name: str = "") -> "Use":
        free = free_identifiers(re.sub(rf"\b{re.escape(own_name)}\b", "", code, count=1) if own_name else code)
        return Use(
            identifiers(_DELETED.sub("", code)) - KEYWORDS,
            free - KEYWORDS,
            identifiers(" ".join(_UNEVALUATED.findall(code))),
        )


@functools.lru_cache(maxsize=1 << 10)
def unevaluated_in(text: FileText) -> frozenset[str]:
    return identifiers(" ".join(_UNEVALUATED.findall(text.all_code)))


def _members(body: str) -> Iterator[str]:
    """The text of each member of a class. `body` starts with its bases."""
    depth, start = 0, body.find("{") + 1
    yield body[:start]
    for mark in _MARK.finditer(body, start):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth <= 0 and (mark[0] == ";" or not _CONTINUES.match(body, mark.end())):
            yield body[start : mark.end()]
            start = mark.end()


def _of_class(found: Declaration) -> Iterator[tuple[str, Use]]:
    for member in _members(found.body):
        head = _ARGUMENTS.sub("", _ARGUMENTS.sub("", member.partition("{")[0]))
        function = _MEMBER_FUNCTION.match(head)
        name = function[1] if function and _IMPLICIT.isdisjoint(identifiers(head)) else found.name
        if name != found.name or not function or "{" in member or "=" in member:
            yield name, Use.of(member, function[1] if function else "")


def _of_declaration(found: Declaration) -> Iterator[tuple[str, Use]]:
    code = " ".join([*found.template_head, *found.specifiers, *found.qualifier, *found.arguments])
    if found.kind is Kind.TYPE:
        yield found.name, Use.of(code)
        yield from _of_class(found)
        if "enum" in found.specifiers:
            yield from ((enumerator, Use.of(found.name)) for enumerator in identifiers(found.body) - {found.name})
        return
    use = Use.of(f"{code} {found.body}")
    if found.kind is Kind.VARIABLE and not found.is_template:
        yield ALWAYS, use
    elif found.name.startswith(("operator", "~")) or found.name in _IMPLICIT:
        if found.is_definition:
            yield from ((name, use) for name in found.qualifier[-1:] or types_in(found) or [ALWAYS])
    else:
        yield found.name, use


@functools.lru_cache(maxsize=1 << 13)
def _uses_in(text: FileText) -> list[tuple[Declaration, str, Use]]:
    return [(found, *pair) for found in text.outline.declarations for pair in _of_declaration(found)]


@functools.lru_cache(maxsize=1 << 13)
def _macro_uses_in(text: FileText) -> list[tuple[str, Use]]:
    return [(name, Use.of(body)) for name, body in text.macros]


def _fragments(texts: Sequence[FileText]) -> list[FileText]:
    """Those that are included inside a function or a class, and so are not what their outline takes them for."""
    inside: set[str] = set()
    for outline in (text.outline for text in texts):
        inside.update(each.name for each in outline.includes if None in outline.blocks_around(each.directive))
    return [text for text in texts if inside and (fragment_name(text.path) in inside)]


class Usage:
    def __init__(self, texts: Sequence[FileText], called_by_libraries: Collection[str]) -> None:
        """A function whose name is `called_by_libraries` is used with its class, as `push_back` and `swap` are."""
        self._uses: dict[str, list[Use]] = defaultdict(list)
        self._plain: list[Use] = []
        for text in (each for each in texts if each.path != MAIN):
            for found, name, use in _uses_in(text):
                self._uses[name].append(use)
                if name in called_by_libraries:
                    for each in [found.name] if found.kind is Kind.TYPE else found.qualifier[-1:] or types_in(found):
                        self._uses[each].append(Use(frozenset([name]), frozenset()))
                if not found.is_template:
                    self._plain.append(use)
            for name, use in _macro_uses_in(text):
                self._uses[name].append(use)
            if not text.outline.is_understood:
                self._uses[ALWAYS].append(Use.of(text.code))
        self._uses[ALWAYS] += [Use.of(text.code) for text in _fragments(texts)]

    @property
    def declared(self) -> frozenset[str]:
        return frozenset(self._uses)

    @property
    def plain_code(self) -> Use:
        """All that is not a template. It instantiates what it names, whether or not anything calls it."""
        return Use(frozenset[str]().union(*(use.words for use in self._plain)), frozenset())

    def leading_to(self, names: set[str]) -> set[str]:
        """These names, and those by which code may come to use them."""
        found, new = set(names), names
        while new := {n for n, uses in self._uses.items() if n not in found and any(new & u.words for u in uses)}:
            found |= new
        return found - {ALWAYS}

    def of(self, start: Use) -> Use:
        words, free, unevaluated = {ALWAYS, *start.words}, set(start.free_words), set(start.unevaluated)
        waiting = list(words)
        while waiting:
            for use in self._uses.get(waiting.pop(), ()):
                waiting += use.words - words
                words |= use.words
                free |= use.free_words
                unevaluated |= use.unevaluated
        return Use(frozenset(words), frozenset(free), frozenset(unevaluated))
