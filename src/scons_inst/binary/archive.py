"""The members of an `ar` archive, ordinary or thin."""

import functools
import os
from collections.abc import Iterator
from pathlib import Path

MAGIC, THIN_MAGIC = b"!<arch>\n", b"!<thin>\n"
_HEADER_SIZE = 60
_INDEX_WORD_SIZE = {b"/": 4, b"/SYM64/": 8}


def _last_indexed_offset(index: bytes, word: int) -> int:
    """An index is a count, then for each symbol the big-endian offset of its member."""
    count = min(int.from_bytes(index[:word], "big"), len(index) // word - 1)
    return int.from_bytes(index[count * word : (count + 1) * word], "big") if count > 0 else 0


def _entries(data: bytes) -> Iterator[tuple[int, str, int | None, bytes]]:
    """Yield each member's offset, name, offset in a nested archive (thin archives only) and stored bytes."""
    thin = data.startswith(THIN_MAGIC)
    long_names, at = b"", len(MAGIC)
    while at < len(data):
        offset, header = at, data[at : at + _HEADER_SIZE]
        if header[58:] != b"`\n":
            raise ValueError("a member's header is cut short")
        name, size = header[:16].rstrip(), int(header[48:58])
        stored = size if not thin or name == b"//" or name in _INDEX_WORD_SIZE else 0
        at += _HEADER_SIZE
        contents = data[at : at + stored]
        if len(contents) != stored:
            raise ValueError("a member is cut short")
        at += stored + stored % 2
        if name == b"//":
            long_names = contents
            continue
        if name in _INDEX_WORD_SIZE:
            # Nothing else shows that an archive was cut exactly between two members.
            if _last_indexed_offset(contents, _INDEX_WORD_SIZE[name]) >= len(data):
                raise ValueError("the index names a member past the end")
            continue
        nested = b""
        if name.startswith(b"#1/"):
            length = int(name[3:])
            name, contents = contents[:length].rstrip(b"\0"), contents[length:]
        elif name.startswith(b"/"):
            start, _, nested = name[1:].rstrip(b" /").partition(b":")
            name = long_names[int(start) : long_names.index(b"\n", int(start))]
        if not name.startswith(b"__.SYMDEF"):
            yield offset, os.fsdecode(name.removesuffix(b"/")), int(nested) if nested else None, contents


def members(data: bytes, path: str) -> Iterator[tuple[str, bytes]]:
    """Yield each member's name and contents. Raises ValueError or KeyError where the archive is damaged."""
    folder = Path(path).parent

    @functools.cache
    def nested_members(archive: str) -> dict[int, tuple[str, bytes]]:
        return {offset: (name, contents) for offset, name, _, contents in _entries((folder / archive).read_bytes())}

    for _, name, nested_offset, contents in _entries(data):
        if not data.startswith(THIN_MAGIC):
            yield name, contents
        elif nested_offset is None:
            yield os.path.basename(name), (folder / name).read_bytes()
        else:
            yield nested_members(name)[nested_offset]
