"""Sort, number and respell a `templates` file."""

import re
from dataclasses import dataclass, replace

from scons_inst.aips.entries import FIRST_IDENTIFIER, Entry, Identifiers, Kind, Line, TemplatesFile
from scons_inst.aips.writer import written

_STAYS_BEHIND = re.compile(r"\s+#|#+\s*(?:template\s+\S.*[<(]|typedef\s|=\s|AIPS_\w+\(|#(?:if|else|endif))")


@dataclass
class _Commented:
    comments: list[Line]
    entry: Entry


def _without_following_comments(entry: Entry) -> tuple[Entry, list[Line]]:
    """Comments at its end describe what follows, unless they are indented or are its own lines switched off."""
    end = max(i for i, line in enumerate(entry.lines) if line.kind is not Kind.COMMENT) + 1
    while end < len(entry.lines) and _STAYS_BEHIND.match(entry.lines[end].text):
        end += 1
    return replace(entry, lines=entry.lines[:end]), entry.lines[end:]


def _number(path: str, entries: list[Entry]) -> list[str]:
    identifiers, names, notes = Identifiers(path, entries), set(), []
    for entry in entries:
        if entry.identifier < FIRST_IDENTIFIER or entry.name in names:
            old, entry.identifier = entry.identifier, identifiers.take(entry.implementation)
            notes.append(f"{path}:{entry.number}: {old:04} {entry.implementation} is now {entry.identifier}")
        names.add(entry.name)
    return notes


def reident(file: TemplatesFile) -> tuple[bytes, list[str]]:
    """The new text, and a note on each identifier that changed."""
    # A blank line parts the file's own heading from the comment on its first entry.
    heading_end = max((i + 1 for i, line in enumerate(file.preamble) if not line.text.strip()), default=0)
    comments, commented = file.preamble[heading_end:], []
    for entry in file.entries:
        bare, following = _without_following_comments(entry)
        commented.append(_Commented(comments, bare))
        comments = following
    notes = _number(file.path, [each.entry for each in commented])
    commented.sort(key=lambda each: (each.entry.implementation, each.entry.identifier))
    items: list[Entry | Line] = [*file.preamble[:heading_end]]
    for each in commented:
        items += [*each.comments, each.entry]
    return written([*items, *comments], file.newline), notes
