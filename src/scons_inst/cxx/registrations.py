"""Variables of templates whose mere instantiation adds code that runs before main. These raise doubt.

    template <class T> struct Plugin { Plugin(); static inline bool registered = enrol<T>(); };
    template <class T> Plugin<T>::Plugin() { (void)registered; }

A class that derives from `Plugin` registers itself, although no object may ever call that constructor.
"""

import functools
import re
from collections.abc import Sequence

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.effects import (
    RUN_UNASKED,
    inline_members,
    is_kept_unasked,
    is_run_unasked,
    may_be_set_up,
    may_run_code,
)
from scons_inst.cxx.members import members_of
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import identifiers

_IDLE_BODY = re.compile(r"[\w\s]*(?:=\s*de\w+|(?:\{\s*\}\s*)+)")


@functools.lru_cache(maxsize=1 << 13)
def variables_of_templates(outline: Outline) -> list[Declaration]:
    """The templates' variables that may run code, and their functions that the loader calls."""
    found = []
    for each in outline.declarations:
        if (each.kind is not Kind.TYPE and each.is_template and is_kept_unasked(each)) or may_be_set_up(each):
            found.append(each)
        found += inline_members(each)
        if "structor" in each.body and not RUN_UNASKED.isdisjoint(each.body_words):
            found += filter(is_run_unasked, members_of(each))
    return [each for each in found if each.is_template]


def _type_of(variable: Declaration) -> str:
    outermost = re.sub(r"<.*>", "", " ".join(variable.specifiers)).split()
    names = [word for word in outermost if word.isidentifier() and word not in ("const", "static", "inline")]
    return "".join(names[-1:])


def _may_do_something(name: str, outlines: Sequence[Outline]) -> bool:
    """Whether to construct or destroy an object of this class may, by its own members or those of its bases."""
    names = [name]
    for each in names:
        for found in (found for outline in outlines for found in outline.by_name.get(each, ())):
            head = found.body.partition("{")[0] if found.kind is Kind.TYPE else " ".join(found.arguments)
            if found.kind in (Kind.TYPE, Kind.ALIAS):
                names += identifiers(re.sub(r"<[^,]*>", "", head)).difference(names, found.template_parameters)
            for member in members_of(found):
                if member.kind is Kind.VARIABLE and "static" not in member.specifiers and may_run_code(member):
                    return True
                if member.name.lstrip("~") == found.name and not _IDLE_BODY.fullmatch(member.body):
                    return True
    return False


def _is_seen_to_run(found: Declaration, outlines: Sequence[Outline]) -> bool:
    if found.kind is Kind.FUNCTION:
        return True
    kind = _type_of(found)
    is_default = re.search(rf"= {re.escape(kind)} (?:<.*> )?\( \)$", " ".join(found.arguments))
    if not is_default and not {"=", "(", "{"}.isdisjoint(found.arguments):
        return True
    return kind not in found.template_parameters and _may_do_something(kind, outlines)


def _names(found: Declaration) -> frozenset[str]:
    return frozenset([*found.qualifier[-1:], found.name])


def registrars(outlines: Sequence[Outline]) -> set[frozenset[str]]:
    """Each as its name and its class's."""
    return {
        _names(each)
        for outline in outlines
        for each in variables_of_templates(outline)
        if _is_seen_to_run(each, outlines)
    }


def may_write_a_template(outline: Outline) -> bool:
    """With one of its macros. A `static inline` member, as of a class template, counts too."""
    bodies = (identifiers(each.rest) for each in outline.directives if each.keyword == "define")
    return any("template" in words or {"static", "inline"} <= words for words in bodies)


def naming_a_variable(functions: Sequence[Declaration], outlines: Sequence[Outline]) -> list[Declaration]:
    """The functions that name a variable such as `static T instance;`, or name another of them that does.

    Any class may have a constructor that no outline shows, so the variable's type clears nothing.
    """
    wanted = {_names(each) for outline in outlines for each in variables_of_templates(outline)}
    found: dict[Declaration, None] = {}
    while wanted:
        left = [each for each in functions if each not in found]
        new = [each for each in left if any(names <= {*each.body_words, *each.qualifier} for names in wanted)]
        found |= dict.fromkeys(new)
        wanted = set(map(_names, new))
    return list(found)
