"""The lines of a `templates` or `specializations` file, and the faults found in them."""

import re
import sys
from collections.abc import Iterator

from scons_inst.aips.tokens import LITERAL
from scons_inst.errors import BadInput
from scons_inst.render import decode

LARGEST_FILE = 16 << 20
"""Bytes."""
NEWLINE = re.compile(r"\r\n?|\n")
_PIECE = re.compile(rf"{LITERAL}|(?P<remark>(?://|#).*)|(?P<space>\s+)")


class Malformed(BadInput):
    """Every fault that was found, each as `file:line: cause`."""

    def __init__(self, faults: list[str]) -> None:
        noun = "faults" if len(faults) > 1 else "fault"
        super().__init__("\n".join([f"{len(faults)} {noun} to mend:", *faults]))
        self.faults = faults


def load(path: str) -> bytes:
    """The file, or standard input for `-`. Reading stops just past the limit."""
    if path == "-":
        return sys.stdin.buffer.read(LARGEST_FILE + 1)
    with open(path, "rb") as file:
        return file.read(LARGEST_FILE + 1)


def text_of(data: bytes, path: str) -> str:
    if len(data) > LARGEST_FILE:
        raise Malformed([f"{path}:1: the file is larger than {LARGEST_FILE >> 20} MiB; split it"])
    if b"\0" in data:
        number = data.count(b"\n", 0, data.index(0)) + 1
        raise Malformed([f"{path}:{number}: a NUL byte: the file is binary or UTF-16; save it as UTF-8"])
    return decode(data)


def logical_lines(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line's number, and the line with those that continue it. The last may still end in a backslash."""
    physical = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if not physical[-1]:
        physical.pop()
    start = 0
    for end, line in enumerate(physical, 1):
        if end == len(physical) or not is_continued(line):
            yield start + 1, physical[start:end]
            start = end


def is_continued(line: str) -> bool:
    return line.rstrip().endswith("\\")


def joined(parts: list[str]) -> str:
    """Raises ValueError where the file ends in the middle of the line."""
    if is_continued(parts[-1]):
        raise ValueError("the last line ends in a backslash")
    return " ".join(part.rstrip().removesuffix("\\") for part in parts).strip()


def code_and_remark(text: str) -> tuple[str, str]:
    """The code, single-spaced and without its final `;`, and the comment that follows it."""
    end = next((match.start() for match in _PIECE.finditer(text) if match["remark"]), len(text))
    code = _PIECE.sub(lambda match: " " if match["space"] else match[0], text[:end])
    return code.lstrip().rstrip("; "), text[end:]


def quoted(text: str) -> str:
    """A piece of input for a message: short, and safe to print."""
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
