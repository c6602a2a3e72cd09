"""Text for people at a terminal."""

import re
import shutil
import sys
import time
from collections.abc import Collection, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")
_BRACKET = re.compile(r"(operator\s*(?:<=>|<<=?|>>=?|<=?|>=?|->\*?|\(\))|->|[<>()])")
_REDRAW_SECONDS = 0.1


def progress(items: Collection[_Item], activity: str) -> Iterator[_Item]:
    """Yield the items, counting them on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    due = 0.0
    try:
        for done, item in enumerate(items):
            if time.monotonic() >= due:
                print(f"\r{activity} {done:,}/{len(items):,}", end="", file=sys.stderr, flush=True)
                due = time.monotonic() + _REDRAW_SECONDS
            yield item
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def width() -> int | None:
    """None when the output goes to a file or a pipe, where nothing should be cut."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def printable(text: str) -> str:
    """Control characters and undecodable bytes as escapes, so that a name cannot drive the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def _folded(pieces: list[str], longest: int) -> str:
    """The name with `...` inside each bracket that holds more than `longest` characters, innermost first."""
    outer, text = [], ""
    for piece in pieces:
        if piece in ("<", "("):
            outer.append(text + piece)
            text = ""
        elif piece in (">", ")") and outer:
            text = outer.pop() + (text if len(text) <= longest else "...") + piece
        else:
            text += piece
    return "".join(outer) + text


def shorten(name: str, room: int) -> str:
    """Fit a name by folding its longest brackets, and then by dropping its start."""
    if len(name) <= room:
        return name
    pieces = _BRACKET.split(name)
    for longest in (80, 40, 20, 10, 3):
        if len(folded := _folded(pieces, longest)) <= room:
            return folded
    return "..." + folded[3 - room :]
