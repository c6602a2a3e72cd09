"""How a file was made. The note lies beside it, as `main.o.inst.json`, for the link that takes it."""

import json
import os
import zlib

# As in `typing`, which takes longer to import than all the rest.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SUFFIX = ".inst.json"
SEARCH_VARIABLES = ("CPATH", "CPLUS_INCLUDE_PATH")


def checksum(path: str) -> int:
    with open(path, "rb") as file:
        return zlib.crc32(file.read())


def save(path: str, **note: object) -> None:
    scratch = f"{path}{SUFFIX}.{os.getpid()}"
    with open(scratch, "w") as file:
        file.write(json.dumps(note))
    os.replace(scratch, path + SUFFIX)


def load(path: str) -> "dict[str, Any]":
    """Empty if there is none, or it is damaged."""
    try:
        with open(path + SUFFIX, "rb") as file:
            note: dict[str, Any] = json.load(file)
    except (OSError, ValueError):
        return {}
    return note
