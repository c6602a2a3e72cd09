"""Instances as a careful person would declare them: real return types, and no library internals."""

import itertools
import re
from collections.abc import Sequence

from demangle.core import ast

from scons_inst.engine.compiler import Compilation
from scons_inst.engine.unit import Unit
from scons_inst.engine.workshop import Workshop
from scons_inst.names.instance import Instance, instance_of
from scons_inst.names.spelling import HELPERS, Spelling, helpers_for
from scons_inst.names.typenames import declared, spaced, spell, tidy
from scons_inst.render import render

_INTERNAL = re.compile(r"\b(?:std::(?:\w+::)*_[_A-Z]|__gnu_cxx)|\(anonymous|'lambda|'unnamed")


def telling(includes: Sequence[str], types: Sequence[str]) -> str:
    """A source whose object names each of the types in a symbol."""
    lines = [f"template void {HELPERS}::tell<{number}, {text} >();" for number, text in enumerate(types)]
    return render("unit.cpp.j2", includes=includes, reasons=[], lines=lines, **helpers_for(lines))


def told(compiled: Compilation, shop: Workshop) -> dict[int, ast.Node]:
    """The types in the object of such a source, by their number."""
    symbols = shop.facts.modules(compiled.object, noted=False)[0].defined if not compiled.status else frozenset()
    names = [i.parts[-1] for symbol in symbols if f"{HELPERS}4tell" in symbol and (i := instance_of(symbol))]
    return {int(spell(n.arguments[0])): n.arguments[1] for n in names if isinstance(n, ast.Template)}


def _needs_telling(spelling: Spelling) -> bool:
    return spelling.is_explicit and bool(re.search(r"decltype|::type$|\(", spelling.result))


def _plain(old: Spelling, instance: Instance, told_type: ast.Node | None, *, is_cxx98: bool) -> Spelling:
    def tidied(text: str) -> str:
        text = tidy(text)
        return spaced(text) if is_cxx98 else text.replace("__decltype", "decltype")

    if told_type is None or _INTERNAL.search(tidy(spell(told_type))):
        return Spelling(tidied(old.declarator), tidied(old.result), old.frame)
    if isinstance(told_type, ast.Function) and told_type.returns:
        # One spelling gives the type of the whole function, and leaves the parameters out of the declarator.
        parameters = Instance("", instance.form, instance.parts, told_type).parameters
        declarator = f"{old.declarator}({', '.join(parameters)}){told_type.suffix}"
        return Spelling(declared(tidied(spell(told_type.returns)), tidied(declarator)))
    return Spelling(declared(tidied(spell(told_type)), tidied(old.declarator)))


def _results(units: Sequence[Unit], shop: Workshop) -> dict[tuple[Unit, Spelling], ast.Node]:
    """The types that the helper templates stand for."""
    asked, compilations = {}, {}
    for unit in units:
        used = [*(r.spelling for r in unit.requests if r.spelling), *(guard.spelling for guard in unit.guards.values())]
        if spellings := list(dict.fromkeys(filter(_needs_telling, used))):
            text = telling(shop.contexts.spelt(unit.include_lines(), unit.command), [each.result for each in spellings])
            asked[unit], compilations[unit] = spellings, Compilation(unit.command, text, unit.compiled.roots)
    shop.compiler.run(list(compilations.values()))
    return {(u, asked[u][number]): node for u in asked for number, node in told(compilations[u], shop).items()}


def respell(units: Sequence[Unit], shop: Workshop) -> None:
    """Give each request its plain spelling. The one that has worked stays next in line."""
    results = _results(units, shop)
    for unit in units:
        is_cxx98 = unit.command.is_cxx98
        for request in unit.requests:
            if old := request.spelling:
                request.spelling = _plain(old, request.instance, results.get((unit, old)), is_cxx98=is_cxx98)
                fallbacks = dict.fromkeys(
                    [request.spelling, _plain(old, request.instance, None, is_cxx98=is_cxx98), old]
                )
                request.spellings = itertools.chain([*fallbacks][1:], request.spellings)
        for symbol, (_, old) in unit.guards.items():
            if instance := instance_of(symbol):
                shop.reserved.plain[old] = _plain(old, instance, results.get((unit, old)), is_cxx98=is_cxx98)
