"""A C++ list as it stands on the disk, beside the text that it should have."""

import os
import re
from pathlib import Path

from scons_inst.cxx.filenames import LIST_MARK
from scons_inst.cxx.lexing import blanked
from scons_inst.errors import InstError
from scons_inst.features.lists import names
from scons_inst.features.lists.outcome import Change
from scons_inst.render import decode, encode

_HELPERS = re.compile(r"^namespace scons_inst_ \{\s*template <class T_> struct id.*?^\}", re.DOTALL | re.MULTILINE)
_STATEMENT = re.compile(r"[^;{}]*(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\};?|;)")


def _tight(text: str) -> str:
    return "".join(text.split())


def statements(text: str) -> dict[str, str]:
    """Its directives, then its declarations, keyed so that spacing and line breaks make no difference.

    Helper templates count with the lines that use them.
    """
    text = text.partition(LIST_MARK)[2].partition("\n")[2].replace("\r\n", "\n")
    text = _HELPERS.sub("", text)
    code, directives = blanked(text)
    found = [directive.text for directive, _ in directives]
    for match in _STATEMENT.finditer(code):
        start = match.end() - len(match[0].lstrip())
        found.append(" ".join(re.sub(r"(?m)^\s*(#|//).*", "", text[start : match.end()]).split()))
    return {_tight(each): each for each in found}


def instances_in(text: str) -> set[str]:
    starts = ("template", "externtemplate", "namespacescons_inst_", "__extension__")
    return {key for key in statements(text) if key.startswith(starts)}


def read(path: str) -> str:
    """Empty if there is no such file. Raises InstError for one of the user's own."""
    if os.path.lexists(path) and not names.is_ours(path):
        raise InstError(f"inst: {path} was not written by `scons inst`, so it is left alone; move it, or set INST_FILE")
    return decode(Path(path).read_bytes()) if os.path.exists(path) else ""


def change(path: str, text: str | None) -> Change:
    """`text` is None if the file is to go."""
    old = read(path)
    before, after = statements(old), statements(text or "")
    added = [line for key, line in after.items() if key not in before]
    removed = [line for key, line in before.items() if key not in after]
    if not added and not removed:
        # The order of the includes has a meaning, and that of the instances has none.
        moved = [(a, b) for a, b in zip(before, after, strict=True) if a != b and "#" in (a[0], b[0])]
        added, removed = [after[b] for _, b in moved], [before[a] for a, _ in moved]
    if text is None:
        return Change(path, None, added, removed)
    # What the user put above the mark, such as a licence, stays.
    heading = Path(path).read_bytes().partition(encode(LIST_MARK))[0] if old else b""
    text = text.replace("\n", "\r\n") if "\r\n" in old else text
    return Change(path, heading + encode(text), added, removed, is_new=not old)
