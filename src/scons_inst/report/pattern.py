"""Find instances by what a person types, or pastes from a linker's message."""

import difflib
import itertools
import re
from collections.abc import Callable, Collection

from scons_inst.errors import InstError
from scons_inst.names.demangler import demangled
from scons_inst.names.typenames import tidy
from scons_inst.report.names import LIMITS, name_of, template_of
from scons_inst.report.terminal import printable, progress, shorten

_LOOSE_SPACE = re.compile(r" (?!\w)|(?<!\w) ")
_INTEGER_SUFFIX = re.compile(r"\b(\d+)(?:u?ll?|ll?u|u)\b", re.IGNORECASE)
_IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)
# What a name can show although its symbol does not spell it out.
_IMPLIED_WORDS = """
    std allocator char_traits basic_string basic_istream basic_ostream basic_iostream const_iterator list nullptr_t
    wstring_view wistringstream wostringstream wstringstream wios wistream wostream wiostream wstreambuf wifstream
    wofstream wfstream anonymous namespace lambda unnamed type vtable VTT typeinfo name guard variable construction
    non virtual covariant return thunk to TLS init wrapper function reference temporary deleting default arg parm abi
"""
_LONGEST_SUGGESTION = 100


def _tight(text: str) -> str:
    """Without what people leave out: spaces, and the `u` of `Image<short, 2u>`."""
    return _LOOSE_SPACE.sub("", _INTEGER_SUFFIX.sub(r"\1", text))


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
    return _tight(demangled(symbol, LIMITS))


def _candidates(pattern: str, symbols: Collection[str]) -> Collection[str]:
    """Demangling is slow, so first drop the symbols that lack an identifier of the pattern."""
    spelt = " ".join(symbols)
    candidates = symbols
    for word in _IDENTIFIER.findall(pattern):
        # Behind its length, and no other digit, a word is an identifier rather than a keyword.
        if word not in _IMPLIED_WORDS and re.search(rf"(?<!\d){len(word)}{word}", spelt):
            candidates = [symbol for symbol in candidates if word in symbol]
    return candidates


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
    candidates = _candidates(tidied, symbols)
    for pieces, spelling in readings:
        places = ((symbol, _position(pieces, spelling(symbol))) for symbol in progress(candidates, "matching names"))
        if found := {symbol: at for symbol, at in places if at >= 0}:
            return found
    raise InstError(f"no template instance in these files matches '{pattern}'{_suggestion(typed, symbols)}")


def _suggestion(pattern: str, symbols: Collection[str]) -> str:
    templates = {template_of(symbol) or "" for symbol in symbols}
    by_last_part = {template.rpartition("::")[2]: template for template in sorted(templates)}
    wanted = re.split(r"[<(]", pattern)[0].rpartition("::")[2]
    if wanted in by_last_part:
        members = (symbol for symbol in symbols if (template_of(symbol) or "").rpartition("::")[2] == wanted)
        names = {printable(shorten(name_of(symbol), _LONGEST_SUGGESTION)) for symbol in members}
        return "\n  ".join(["; the nearest are", *difflib.get_close_matches(pattern, names, cutoff=0)])
    nearest = [printable(by_last_part[name]) for name in difflib.get_close_matches(wanted, by_last_part)]
    return f"; did you mean {' or '.join(nearest)}?" if nearest else ""
