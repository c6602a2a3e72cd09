"""What an edit has changed in the bodies of a source's plain functions. The two texts must have the same skeleton."""

import difflib
import re

from scons_inst.cxx.source_text import PlainFunction, SourceText
from scons_inst.cxx.words import identifiers

_STATEMENT = re.compile(r"[^\s;{}][^;{}]*[;{}]?|[;{}]")
_NUMBER = re.compile(r"(?<!\w)(?:0[xX][\da-fA-F]+|\d+(?:[eE][-+]?\d+)?)[uUlLfF]*\b")
_OF_ARITHMETIC = frozenset(
    "bool char const double false float int long short signed true unsigned void volatile".split()
)
# Nothing that follows a brace in the middle of an expression starts like this.
_ARITHMETIC = re.compile(rf"(?:(?:{'|'.join(sorted(_OF_ARITHMETIC))})\s|\(\s*void\s*\)).*;", re.DOTALL)
_OTHER_KEYWORDS = frozenset("break continue goto new delete return this throw".split())


def _body(source: SourceText, function: PlainFunction) -> str:
    return source.text[function.brace : function.end]


def _edited(old: SourceText, new: SourceText) -> list[tuple[PlainFunction, PlainFunction]]:
    pairs = zip(old.plain_functions, new.plain_functions, strict=True)
    return [(first, second) for first, second in pairs if _body(old, first) != _body(new, second)]


def edited_functions(old: SourceText, new: SourceText) -> set[str]:
    """Their names."""
    return {function.declaration.name for function, _ in _edited(old, new)}


def _statements(source: SourceText, function: PlainFunction) -> list[tuple[str, str]]:
    """Each as it is written, and without its comments and strings. The function's head goes with the first.

    One in inner braces, which may be those of a class, starts with a brace.
    """
    statements, depth = [], 0
    for each in _STATEMENT.finditer(source.code, function.start, function.end):
        statements.append((source.text[each.start() : each.end()], "{" * (depth > 1) + each[0]))
        depth += each[0].count("{") - each[0].count("}")
    return statements


def names_in_arithmetic(old: SourceText, new: SourceText) -> frozenset[str] | None:
    """The names in the edit, if it only adds or removes declarations that share no name with the rest of the function.

        int retries = 3; (void)retries;        gives {"retries"}
        int total = price(item);               gives None, if the function has `item` elsewhere

    If no header has these names either, they can only be variables of built-in types.
    """
    names: set[str] = set()
    for first, second in _edited(old, new):
        before, after = _statements(old, first), _statements(new, second)
        changed, kept = list[tuple[str, str]](), list[tuple[str, str]]()
        for tag, start, end, new_start, new_end in difflib.SequenceMatcher(None, before, after).get_opcodes():
            (kept if tag == "equal" else changed).extend([*before[start:end], *after[new_start:new_end]])
        own = identifiers(_NUMBER.sub("", " ".join(code for _, code in changed))) - _OF_ARITHMETIC
        if not all(_ARITHMETIC.fullmatch(code) for _, code in changed) or not own.isdisjoint(_OTHER_KEYWORDS):
            return None
        if not own.isdisjoint(identifiers(" ".join(code for _, code in kept))):
            return None
        names |= own
    return frozenset(names)
