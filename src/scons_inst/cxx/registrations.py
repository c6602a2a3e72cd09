"""Functions whose mere instantiation may add code that runs before main. This raises doubt, and clears nothing.

template <class T> struct Plugin { Plugin(); static inline bool registered = enrol<T>(); };
template <class T> Plugin<T>::Plugin() { (void)registered; }
"""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.effects import RUN_UNASKED, inline_members, is_run_unasked, may_run_code
from scons_inst.cxx.members import members_of
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import identifiers


@dataclass(frozen=True)
class _Name:
    own: str
    of_class: str = ""

    @staticmethod
    def of(found: Declaration) -> "_Name":
        """A constructor or an operator is called without being named, so it goes by its class."""
        scope = "".join(found.qualifier[-1:])
        if scope and (found.name == scope or not found.name.isidentifier()):
            return _Name(scope)
        return _Name(found.name, scope)


@functools.lru_cache(maxsize=1 << 13)
def _candidates(outline: Outline) -> list[Declaration]:
    """The templates' variables that may run code, and their functions that the loader calls."""
    found = []
    for each in outline.declarations:
        if each.kind is Kind.VARIABLE and may_run_code(each):
            found.append(each)
        found += inline_members(each)
        if "structor" in each.body and not RUN_UNASKED.isdisjoint(each.body_words):
            found += filter(is_run_unasked, members_of(each))
        if is_run_unasked(each):
            found.append(each)
    return [each for each in found if each.is_template]


@functools.lru_cache(maxsize=1 << 16)
def _has_a_constructor(outline: Outline, name: str) -> bool:
    """Or a destructor, that may do something."""
    for found in outline.by_name.get(name, ()) if name in outline.code else ():
        for member in members_of(found):
            is_idle = re.fullmatch(r"[\w\s]*(?:=\s*de\w+|(?:\{\s*\}\s*)+)", member.body)
            if member.name.lstrip("~") == name and not is_idle:
                return True
    return False


def _type_of(variable: Declaration) -> str:
    outermost = re.sub(r"<.*>", "", " ".join(variable.specifiers)).split()
    names = [word for word in outermost if word.isidentifier() and word not in ("const", "static", "inline")]
    return "".join(names[-1:])


def _is_seen_to_run(found: Declaration, outlines: Sequence[Outline]) -> bool:
    """From its initialiser, or from the constructor of its class."""
    if found.kind is Kind.FUNCTION:
        return True
    kind = _type_of(found)
    is_default = re.search(rf"= {re.escape(kind)} (?:<.*> )?\( \)$", " ".join(found.arguments))
    if not is_default and not {"=", "(", "{"}.isdisjoint(found.arguments):
        return True
    return any(_has_a_constructor(each, kind) for each in outlines)


class _Classes:
    def __init__(self, outlines: Sequence[Outline]) -> None:
        self._outlines = outlines
        self.words_in_sight = functools.cache(self._words_in_sight)

    def _words_in_sight(self, name: str) -> frozenset[str]:
        """The names in the class and its bases."""
        names, words = [name], {name}
        for each in names:
            for found in (
                d for outline in self._outlines for d in outline.by_name.get(each, ()) if d.kind is Kind.TYPE
            ):
                names += identifiers(found.body.partition("{")[0]).difference(names)
                words |= found.body_words
        return frozenset(words)

    def is_named(self, name: _Name, function: Declaration) -> bool:
        scope = "".join(function.qualifier[-1:])
        if _Name.of(function) == name:
            return True
        if name.own in function.body_words:
            is_of_any = not name.of_class or name.of_class in function.body_words
            return is_of_any or bool(scope and name.of_class in self.words_in_sight(scope))
        # A constructor calls those of the bases and members.
        return function.name == scope and not name.of_class and name.own in self.words_in_sight(scope)


def registering(functions: Sequence[Declaration], outlines: Sequence[Outline]) -> list[Declaration]:
    """Those of the functions that name such a variable, perhaps by way of the other templates in the outlines."""
    candidates = [each for outline in outlines for each in _candidates(outline)]
    classes, found = _Classes(outlines), set[Declaration]()
    # Nothing shows what a variable of type T does, so only a function that names it counts.
    unknown = {_Name.of(each) for each in candidates if _type_of(each) in each.template_parameters}
    found.update(each for each in functions if any(classes.is_named(name, each) for name in unknown))
    new = {_Name.of(each) for each in candidates if _is_seen_to_run(each, outlines)}
    seen = set(new)
    while new:
        words, users = {name.own for name in new}, list(functions)
        for each in (
            each for outline in outlines if not words.isdisjoint(outline.words) for each in outline.declarations
        ):
            if each.kind is Kind.TYPE:
                users += members_of(each) if not words.isdisjoint(each.body_words) else []
            else:
                users.append(each)
        users = [each for each in users if each.kind is Kind.FUNCTION and each.is_template and each not in found]
        found.update(each for each in users if any(classes.is_named(name, each) for name in new))
        new = set(map(_Name.of, found.intersection(users))) - seen
        seen |= new
    return [each for each in functions if each in found]
