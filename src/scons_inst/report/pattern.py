"""Find instances by what a person types, or pastes from a linker's message."""

import difflib
import itertools
import re
from collections.abc import Callable, Collection

import demangle

from scons_inst.errors import InstError
from scons_inst.report.names import LIMITS, name_of, template_of
from scons_inst.report.terminal import progress
from scons_inst.typenames import tidy

_LOOSE_SPACE = re.compile(r" (?!\w)|(?<!\w) ")


def _tight(text: str) -> str:
    return _LOOSE_SPACE.sub("", text)


def _position(pieces: list[str], text: str) -> int:
    """Where the first piece starts, if all occur in this order; otherwise -1."""
    start = at = text.find(pieces[0])
    for previous, piece in itertools.pairwise(pieces):
        if at >= 0:
            at = text.find(piece, at + len(previous))
    return start if at >= 0 else -1


def _as_written(symbol: str) -> str:
    return _tight(name_of(symbol))


def _as_linkers_print(symbol: str) -> str:
    return _tight(demangle.demangle(symbol, language="itanium", style="gnu", limits=LIMITS))


def matching(pattern: str, symbols: Collection[str]) -> dict[str, int]:
    """The symbols that match, each with the place of the match in its name. Raises InstError if there are none."""
    typed = " ".join(pattern.split())
    tidied = _tight(tidy(typed))
    # The first reading that matches anything counts, so a star is a pointer before it is a wildcard.
    readings: list[tuple[list[str], Callable[[str], str]]] = [
        ([pattern], str) if pattern.startswith("_Z") else ([tidied], _as_written),
        ([_tight(typed)], _as_written),
        ([_tight(typed)], _as_linkers_print),
        (tidied.split("*"), _as_written),
    ]
    for pieces, spelling in readings:
        places = ((symbol, _position(pieces, spelling(symbol))) for symbol in progress(symbols, "matching names"))
        if found := {symbol: at for symbol, at in places if at >= 0}:
            return found
    raise InstError(f"no template instance in these files matches '{pattern}'{_suggestion(typed, symbols)}")


def _suggestion(pattern: str, symbols: Collection[str]) -> str:
    templates = {template_of(symbol) or "" for symbol in symbols}
    by_last_part = {template.rpartition("::")[2]: template for template in sorted(templates)}
    nearest = difflib.get_close_matches(re.split(r"[<(]", pattern)[0].rpartition("::")[2], by_last_part)
    return f"; the nearest templates are {', '.join(by_last_part[name] for name in nearest)}" if nearest else ""
