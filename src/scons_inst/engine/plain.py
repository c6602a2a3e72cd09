"""Instances as a careful person would declare them: real return types, and no library internals."""

import itertools
import re
from collections.abc import Sequence

from demangle.core import ast

from scons_inst.engine.builder import Workshop
from scons_inst.engine.compiler import Compilation
from scons_inst.engine.request import Request
from scons_inst.engine.reserved import instance_of
from scons_inst.engine.spelling import HELPERS, Spelling
from scons_inst.engine.unit import Unit, helpers_for
from scons_inst.render import render
from scons_inst.typenames import declared, spaced, spell, tidy

_INTERNAL = re.compile(r"\b(?:std::(?:\w+::)*_[_A-Z]|__gnu_cxx)|\(anonymous|'lambda|'unnamed")


def telling(includes: Sequence[str], types: Sequence[str], more: Sequence[str] = ()) -> str:
    """A source whose object names each of the types in a symbol."""
    lines = [f"template void {HELPERS}::tell<{number}, {text} >();" for number, text in enumerate(types)] + [*more]
    return render("unit.cpp.j2", includes=includes, reasons=[], lines=lines, **helpers_for(lines))


def told(compiled: Compilation, shop: Workshop) -> dict[int, ast.Node]:
    """The types in the object of such a source, by their number."""
    symbols = shop.facts.modules(compiled.object, noted=False)[0].defined if not compiled.status else frozenset()
    names = [i.parts[-1] for symbol in symbols if f"{HELPERS}4tell" in symbol and (i := instance_of(symbol))]
    return {int(spell(n.arguments[0])): n.arguments[1] for n in names if isinstance(n, ast.Template)}


def _needs_telling(request: Request) -> bool:
    return bool(request.spelling and request.spelling.is_explicit and re.search(r"decltype|::type$|\(", request.spelling.result))


def _plain(request: Request, result: str | None) -> Spelling | None:
    old, is_cxx98 = request.spelling, request.context.command.is_cxx98
    if not old:
        return None

    def tidied(text: str) -> str:
        text = tidy(text)
        return spaced(text) if is_cxx98 else text.replace("__decltype", "decltype")

    # One spelling leaves out the parameters, which a plain declaration must have.
    is_whole = not request.instance.function or not old.is_explicit or "(" in old.declarator
    declarator = tidied(old.declarator if is_whole else request.instance.signature)
    if result is not None and not _INTERNAL.search(tidy(result)):
        return Spelling(declared(tidied(result), declarator))
    if not old.is_explicit:
        return Spelling(tidied(old.declarator), frame=old.frame)
    return Spelling(tidied(old.declarator), tidied(old.result))


def respell(units: Sequence[Unit], shop: Workshop) -> None:
    """Give each request its plain spelling. The one that has worked stays next in line."""
    asked = {unit: list(filter(_needs_telling, unit.requests)) for unit in units}
    compilations = {}
    for unit, requests in asked.items():
        if requests:
            includes = shop.contexts.spelt(unit.include_lines(), unit.command)
            text = telling(includes, [request.spelling.result for request in requests if request.spelling])
            compilations[unit] = Compilation(unit.command, text, unit.compiled.roots)
    shop.compiler.run(list(compilations.values()))
    for unit, requests in asked.items():
        types = told(compilations[unit], shop) if requests else {}
        results = {request: spell(types[number]) for number, request in enumerate(requests) if number in types}
        for request in unit.requests:
            if request.spelling:
                fallbacks = [*filter(None, [_plain(request, None)] * (request in results)), request.spelling]
                request.spellings = itertools.chain(fallbacks, request.spellings)
                request.spelling = _plain(request, results.get(request))
