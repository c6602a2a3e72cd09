"""Split a C++ file into its preprocessor directives and its code, free of comments and literals."""

import functools
import re
import sys
from typing import NamedTuple

# The compilers join lines even where blanks follow the backslash.
_ESCAPE = r"\\(?:[ \t]*+\n|.)"
_LINE_COMMENT = rf"//(?:[^\n\\]++|{_ESCAPE})*+"
_BLOCK_COMMENT = r"/\*[^*]*+\*++(?:[^/][^*]*+\*++)*+/"
_COMMENT = f"{_LINE_COMMENT}|{_BLOCK_COMMENT}"
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_CHARACTER = r"'(?:[^'\\\n]|\\.)++'"
_PIECE = re.compile(
    rf"""(?=[\n/"'\d])(?:
      \n[ \t\f\v]*+(?:{_BLOCK_COMMENT}[ \t]*+)*+
        (?P<directive>\#(?:[ \t]*+include[ \t]*+<[^>\n]*+>)?
          (?:[^\n\\/"']++|{_ESCAPE}|{_COMMENT}|{_STRING}|{_CHARACTER}|[/"'])*+)
    | (?P<comment>(?:{_COMMENT})(?:\s*+{_LINE_COMMENT})*+)
    | (?<=R)(?<![^\W8uUL]R)"(?P<tag>[^ ()\\\n]{{0,16}})\(.*?\)(?P=tag)"
    | {_STRING}
    | (?<!\w)\d\w*+(?:'\w++)++
    | {_CHARACTER}
    )""",
    re.DOTALL | re.VERBOSE,
)
_DIRECTIVE_NOISE = re.compile(rf"(\A#[ \t]*include[ \t]*<[^>\n]*>|{_STRING}|{_CHARACTER})|{_COMMENT}", re.DOTALL)
_DIRECTIVE = re.compile(r"#\s*(\w*)\s*(.*)", re.DOTALL)
INCLUDES = ("include", "include_next", "import")
OPENERS = ("if", "ifdef", "ifndef")
BRANCHES = ("else", "elif", "elifdef", "elifndef")


class Directive(NamedTuple):
    keyword: str
    rest: str
    offset: int
    """Where it stood in the code."""
    depth: int
    """The conditionals around it, an include guard aside."""

    @property
    def text(self) -> str:
        return f"#{self.keyword} {self.rest}".rstrip()

    @property
    def macro(self) -> str:
        """The name that a #define or #undef is about."""
        return re.split(r"\W", self.rest, maxsplit=1)[0]


class Lexed(NamedTuple):
    code: str
    """It starts with a line break, so the breaks before a place give its line. Every literal with quotes reads `0`."""
    directives: list[Directive]
    guard: str | None
    """The include guard's macro; empty for `#pragma once`."""


@functools.lru_cache(maxsize=1024)
def _keyword_and_rest(directive: str) -> tuple[str, str]:
    clean = re.sub(r"\\[ \t]*\n", "", directive)
    if "//" in clean or "/*" in clean:
        clean = _DIRECTIVE_NOISE.sub(lambda noise: noise[1] or " ", clean)
    keyword, rest = next(_DIRECTIVE.finditer(clean.strip())).groups()
    return sys.intern(keyword), sys.intern(rest)


def lex(text: str, *, first_branches_only: bool = False) -> Lexed:
    """Code under `#if 0` is dropped. Other conditionals keep all their branches, unless told otherwise."""
    text = "\n" + text.replace("\r\n", "\n").replace("\r", "\n")
    code: list[str] = []
    directives: list[Directive] = []
    dropped: list[bool] = []
    end = length = 0
    for piece in _PIECE.finditer(text):
        kind, (start, stop) = piece.lastgroup, piece.span()
        if True in dropped:
            code.append("\n" * text.count("\n", end, stop))
        else:
            filler = " " if kind in ("directive", "comment") else " 0"
            code.append(text[end:start] + filler + "\n" * text.count("\n", start, stop))
        end, length = stop, length + len(code[-1])
        if kind != "directive":
            continue
        keyword, rest = _keyword_and_rest(piece["directive"])
        if dropped and keyword in (*BRANCHES, "endif"):
            was_dropped = dropped.pop()
            directives.append(Directive(keyword, rest, length, len(dropped)))
            if keyword != "endif":
                dropped.append(first_branches_only and not was_dropped)
        elif keyword in OPENERS:
            directives.append(Directive(keyword, rest, length, len(dropped)))
            dropped.append(keyword == "if" and rest == "0")
        elif True not in dropped:
            directives.append(Directive(keyword, rest, length, len(dropped)))
    code.append(text[end:])
    return _without_guard("".join(code), directives)


def blanked(text: str) -> tuple[str, list[tuple[Directive, int]]]:
    """The code with everything at its own offset, and each directive with the offset after its line.

    Comments and directives become spaces, and a literal becomes `0` and spaces. Lines must end in a bare line feed.
    """
    padded = "\n" + text
    code: list[str] = []
    directives = []
    end = 0
    for piece in _PIECE.finditer(padded):
        start, stop = piece.span()
        first = " " if piece.lastgroup in ("directive", "comment") else "0"
        code += [padded[end:start], first.ljust(stop - start)]
        end = stop
        if piece.lastgroup == "directive":
            keyword, rest = _keyword_and_rest(piece["directive"])
            directives.append((Directive(keyword, rest, piece.start("directive") - 1, 0), stop))
    return "".join([*code, padded[end:]])[1:], directives


def _without_guard(code: str, directives: list[Directive]) -> Lexed:
    once = [d for d in directives if (d.keyword, d.rest) == ("pragma", "once")]
    directives = [d for d in directives if d not in once] if once else directives
    outermost = [number for number, d in enumerate(directives[1:], 1) if d.depth == 0]
    if outermost and outermost[0] > 1 and directives[outermost[0]].keyword == "endif":
        test, definition, close = directives[0], directives[1], outermost[0]
        tested = re.fullmatch(r"ifndef (\w+)|if !\s*defined\s*\(?\s*(\w+)\s*\)?", f"{test.keyword} {test.rest}")
        is_guard = tested and definition.keyword == "define" and definition.macro in tested.groups()
        wraps_all = not code[: test.offset].strip() and not code[directives[close].offset :].strip()
        # `#ifndef SIZE / #define SIZE 8 / #endif` alone in a file is a default, not a guard.
        has_content = close > 2 or code.strip()
        if is_guard and wraps_all and has_content and definition.rest.split()[1:] in ([], ["1"]):
            inner = [Directive(d.keyword, d.rest, d.offset, d.depth - 1) for d in directives[2:close]]
            return Lexed(code, inner + directives[close + 1 :], definition.macro)
    return Lexed(code, directives, "" if once else None)
