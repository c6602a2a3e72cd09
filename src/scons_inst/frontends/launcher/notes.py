"""How a file was made. The note lies beside it, as `main.o.inst.json`, for the link that takes it."""

import json
import os
import zlib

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
