"""Entries as the text of a `templates` file."""

from collections.abc import Iterable

from scons_inst.aips.entries import CODE, Entry, Line
from scons_inst.aips.reader import file_word
from scons_inst.aips.tokens import canonical
from scons_inst.render import encode, render


def _spelt(line: Line) -> str:
    text = canonical(line.text) if line.kind in CODE else " ".join(map(file_word, line.files)) or line.text
    return f"{text} {line.remark}" if line.remark else text


def written(items: Iterable[Entry | Line], newline: str) -> bytes:
    """Entries in the canonical layout, with the comments that stand between them."""
    rows = []
    for item in items:
        identifier, lines = (item.identifier, item.lines) if isinstance(item, Entry) else (None, [item])
        for line in lines:
            rows.append((line.kind.name, identifier, len(line.branches), _spelt(line)))
    return encode(render("templates_entries.j2", rows=rows).replace("\n", newline))
