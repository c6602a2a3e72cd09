"""The members of an `ar` archive, ordinary or thin."""

import os
from collections.abc import Iterator
from pathlib import Path

MAGIC, THIN_MAGIC = b"!<arch>\n", b"!<thin>\n"
_HEADER_SIZE = 60


def members(data: bytes, path: str) -> Iterator[tuple[str, bytes]]:
    """Yield each member's name and contents. Raises ValueError where the archive is cut short."""
    thin = data.startswith(THIN_MAGIC)
    long_names, at = b"", len(MAGIC)
    while at < len(data):
        header = data[at : at + _HEADER_SIZE]
        if header[58:] != b"`\n":
            raise ValueError("a member's header is cut short")
        name, size = header[:16].rstrip(), int(header[48:58])
        is_index = name in (b"/", b"//", b"/SYM64/")
        stored = size if is_index or not thin else 0
        at += _HEADER_SIZE
        contents = data[at : at + stored]
        if len(contents) != stored:
            raise ValueError("a member is cut short")
        at += stored + stored % 2
        if name == b"//":
            long_names = contents
        if is_index:
            continue
        if name.startswith(b"#1/"):
            length = int(name[3:])
            name, contents = contents[:length].rstrip(b"\0"), contents[length:]
        elif name.startswith(b"/"):
            start = int(name[1:].split(b":")[0])
            name = long_names[start : long_names.index(b"\n", start)]
        text = os.fsdecode(name.removesuffix(b"/"))
        if thin:
            yield os.path.basename(text), Path(path).parent.joinpath(text).read_bytes()
        elif not text.startswith("__.SYMDEF"):
            yield text, contents
