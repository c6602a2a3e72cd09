"""Macros by which headers include their own definitions, as in `#ifndef NO_TEMPLATES`, `#include "Box.tcc"`.

Turning such a switch puts each definition exactly where its author meant it to be read.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from scons_inst.cxx.lexing import OPENERS
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import identifiers
from scons_inst.engine.context import Context
from scons_inst.engine.facts import Facts
from scons_inst.engine.includes import Includes
from scons_inst.engine.prelude import Line, Prelude

Test = tuple[str, bool]


class Switch(NamedTuple):
    prelude: Prelude
    brought: tuple[str, ...]
    """The files that are read only once it is turned."""


def _only_wraps_includes(outline: Outline, macro: str) -> bool:
    if macro not in outline.words:
        return True
    opener = None
    for directive in outline.directives:
        if opener and directive.keyword == "endif":
            if outline.code[opener.offset : directive.offset].strip():
                return False
            opener = None
        elif opener and directive.keyword != "include":
            return False
        elif macro in identifiers(directive.rest) and directive.keyword != "include":
            if directive.keyword not in OPENERS:
                return False
            opener = directive
    return macro not in identifiers(outline.code)


class Switches:
    def __init__(self, facts: Facts, is_bound: Callable[[str, Context], bool]) -> None:
        self._facts = facts
        self._is_bound = is_bound
        self._guarded = cache(self._find_guarded)
        self._tests = cache(self._tests_by_file)
        self._turned = cache(self._turn)

    def _find_guarded(self, path: str, includes: Includes) -> list[tuple[str, Test | None]]:
        """What the file includes outside all conditionals, or under one simple test."""
        outline = self._facts.outline(path)
        edges = zip(outline.includes, includes.edges(path), strict=True)
        tested = [(to, outline.conditions[include.directive]) for include, (to, _) in edges if to]
        return [(to, tests[0] if tests else None) for to, tests in tested if len(tests) <= 1 and None not in tests]

    def _tests_by_file(self, context: Context) -> dict[str, Test]:
        guarded = (
            pair
            for header, o in context.headers.items()
            if o.tested_macros
            for pair in self._guarded(header, context.includes)
        )
        return {to: test for to, test in guarded if test and to not in context.headers and not test[0].startswith("_")}

    def _turn(self, test: Test, context: Context) -> Switch | None:
        macro, must_be_defined = test
        files = list(context.headers)
        known = set(files)
        for path in files:
            new = [to for to, own in self._guarded(path, context.includes) if own in (None, test) and to not in known]
            files += [to for to in dict.fromkeys(new) if not context.includes.is_standard(to)]
            known.update(new)
        brought = files[len(context.headers) :]
        before = set(context.includes.reach(context.includes.forced))
        outlines = [self._facts.outline(path) for path in files if path not in before] + [*context.code.values()]
        if not all(_only_wraps_includes(outline, macro) for outline in outlines):
            return None
        if any(self._is_bound(path, context) for path in brought):
            return None
        lines = [Line(f"#undef {macro}", macro=macro), *[Line(f"#define {macro} 1", macro=macro)] * must_be_defined]
        return Switch(Prelude(tuple(lines)), tuple(brought))

    def for_definitions(self, definitions: Sequence[str], context: Context) -> Switch | None:
        """The switch that brings in some of these files, if turning it does nothing else."""
        tests = self._tests(context)
        test = next((tests[path] for path in definitions if path in tests), None)
        return self._turned(test, context) if test else None
