"""Add entries to a `templates` file."""

from collections.abc import Sequence
from dataclasses import dataclass

from scons_inst.aips.entries import Entry, Identifiers, Kind, Line
from scons_inst.aips.lines import Malformed, code_and_remark
from scons_inst.aips.reader import read
from scons_inst.aips.writer import written
from scons_inst.errors import InstError
from scons_inst.render import decode, encode


@dataclass(frozen=True)
class NewEntry:
    implementation: str
    """As `#include <...>` finds it. It is included first."""
    headers: tuple[str, ...]
    declarations: tuple[str, ...]
    """Explicit instantiations, valid in the global namespace."""


def _entry(new: NewEntry, identifier: int) -> Entry:
    lines = [
        Line(0, Kind.OPENING, files=(new.implementation,)),
        *(Line(0, Kind.HEADERS, files=(header,)) for header in new.headers),
        Line(0, Kind.NAMESPACE, "#namespace"),
        *(Line(0, Kind.INSTANTIATION, code_and_remark(text)[0]) for text in new.declarations),
    ]
    return Entry(0, identifier, new.implementation, lines)


def _checked_text(entry: Entry, path: str, newline: str) -> bytes:
    """Read back before it is added, so that no name can leave the file malformed or saying something else."""
    try:
        text = written([entry], newline)
        copies = read(text, path).entries
        if len(copies) == 1 and [line.files for line in copies[0].lines] == [line.files for line in entry.lines]:
            return text
        cause = "a file's name cannot be written in this format"
    except ValueError as error:
        cause = str(error)
    except Malformed as error:
        cause = error.faults[0].removeprefix(path).partition(": ")[2]
    raise InstError(f"cannot add an entry for {entry.implementation!r} to {path}: {cause}")


def with_entries(data: bytes, path: str, new: Sequence[NewEntry]) -> bytes:
    """`data` (empty for an absent file) followed by the new entries, with its line ends and free identifiers.

    `path` names the file in messages. Raises InstError if it is malformed or an entry cannot be written.
    """
    file = read(data, path)
    identifiers = Identifiers(path, file.entries)
    texts = [_checked_text(_entry(each, identifiers.take(each.implementation)), path, file.newline) for each in new]
    needs_newline = bool(texts) and decode(data)[-1:] not in ("", "\n", "\r")
    return b"".join([data, encode(file.newline * needs_newline), *texts])
