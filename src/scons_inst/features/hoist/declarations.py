"""Plain declarations of instances, such as `int Box<double>::size() const`, that the compiler has accepted."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from scons_inst.binary.reader import read_modules
from scons_inst.features.hoist.standin import ALL_ERRORS, StandIn
from scons_inst.names.instance import Instance, parse
from scons_inst.names.spelling import HELPERS, Spelling, spellings
from scons_inst.names.typenames import spaced, spell, tidy
from scons_inst.render import render
from scons_inst.toolchain.diagnostics import errors_in

_MARKER = "typedef int scons_inst_marker[-1];"


def _write(standin: StandIn, includes: Sequence[str], lines: Sequence[str]) -> int:
    """Return the number of the first of the lines."""
    qualifiers = ["", " const", " volatile", " const volatile"]
    qualifiers += [] if standin.command.is_cxx98 else [q + ref for q in qualifiers for ref in (" &", " &&")]
    signatures = [(q, "") for q in qualifiers] if any(HELPERS in line for line in lines) else None
    text = render("hoist_trial.cpp.j2", includes=includes, signatures=signatures, calls=False, lines=lines)
    standin.write(text)
    return text.count("\n") - len(lines) + 1


def accepted(standin: StandIn, includes: Sequence[str], declarations: Sequence[str]) -> list[str]:
    """Those that can follow `extern template`.

    Some errors name only a place in a header, so each line is followed by a deliberate error that tells where we are.
    """
    if not declarations:
        return []
    lines = [_MARKER, *(line for each in declarations for line in (f"extern template {each};", _MARKER))]
    first = _write(standin, includes, lines)
    output = standin.run(os.devnull, "-fsyntax-only", "-w", *ALL_ERRORS[standin.is_clang]).output
    good, previous, is_clean = [], -1, True
    for error in errors_in(output, standin.path):
        number, is_declaration = divmod((error.own_line or 0) - first, 2)
        if number < 0 or is_declaration:
            is_clean = False
            continue
        if not number and not is_clean:
            return []
        if is_clean and previous == number - 1 >= 0:
            good.append(declarations[previous])
        previous, is_clean = number, True
    return good


def _first_accepted(
    standin: StandIn, includes: Sequence[str], options: Mapping[str, list[Spelling]]
) -> dict[str, Spelling]:
    good = set(accepted(standin, includes, sorted({s.declaration for each in options.values() for s in each})))
    return {symbol: s for symbol, each in options.items() for s in reversed(each) if s.declaration in good}


def _told_types(standin: StandIn, includes: Sequence[str], types: Sequence[str]) -> dict[str, str]:
    """What `decltype` expressions stand for, read from the names of functions that have them as arguments."""
    waiting, output = list(types), f"{standin.path}.o"
    while waiting:
        first = _write(
            standin, includes, [f"template void {HELPERS}::tell<{n}, {t} >();" for n, t in enumerate(waiting)]
        )
        status, printed = standin.run(output, "-w", "-g0", "-O0", *ALL_ERRORS[standin.is_clang])
        failed = {line - first for error in errors_in(printed, standin.path) for line in error.origins}
        if not status or failed.isdisjoint(range(len(waiting))):
            break
        waiting = [each for number, each in enumerate(waiting) if number not in failed]
    told = {}
    for module in read_modules(output) or [] if waiting and not status else []:
        for instance in map(parse, (name for name in module.defined if f"{HELPERS}4tell" in name)):
            if instance and instance.is_nameable:
                number, result = instance.parts[-1].arguments  # type: ignore[attr-defined]
                told[waiting[int(spell(number))]] = spell(result)
    Path(output).unlink(missing_ok=True)
    return told


class Speller:
    def __init__(self, standin: StandIn, includes: Sequence[str]) -> None:
        self._standin = standin
        self._includes = includes
        self._working: dict[str, Spelling | None] = {}
        self._plain: dict[str, str | None] = {}

    def _options(self, instance: Instance) -> list[Spelling]:
        return [s for s in spellings(instance, is_clang=self._standin.is_clang) if s.is_explicit]

    def unspellable(self, instances: Iterable[Instance]) -> set[str]:
        """The symbols for which no declaration compiles, not even one that uses helper templates."""
        symbols = {instance.symbol: instance for instance in instances}
        options = {symbol: self._options(each) for symbol, each in symbols.items() if symbol not in self._working}
        found = _first_accepted(self._standin, self._includes, options)
        self._working.update({symbol: found.get(symbol) for symbol in options})
        return {symbol for symbol in symbols if not self._working[symbol]}

    def plain(self, symbols: Sequence[str]) -> dict[str, str]:
        """For those of the spellable symbols that have a declaration without helpers."""
        new = {s: spelling for s in symbols if s not in self._plain and (spelling := self._working[s])}
        indirect = sorted({s.result for s in new.values() if re.search(rf"{HELPERS}|decltype", s.result)})
        told = _told_types(self._standin, self._includes, indirect)
        options = {}
        for symbol, spelling in new.items():
            result = told.get(spelling.result, spelling.result)
            tidied = Spelling(spaced(tidy(spelling.declarator)), spaced(tidy(result)))
            both = (tidied, Spelling(spelling.declarator, result))
            options[symbol] = [s for s in both if not re.search(rf"{HELPERS}|[;{{}}#$]", s.declaration)]
        found = _first_accepted(self._standin, self._includes, options)
        self._plain.update({symbol: found[symbol].declaration if symbol in found else None for symbol in new})
        return {symbol: text for symbol in symbols if (text := self._plain.get(symbol))}
