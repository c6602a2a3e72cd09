"""JSON in the cache. A file that is damaged in any way, or that another release wrote, reads as absent."""

import json
import zlib
from pathlib import Path
from typing import Any

from scons_inst.render import write_atomically
from scons_inst.version import VERSION


def _heading(text: str) -> str:
    return f'["scons-inst {VERSION} {zlib.crc32(text.encode())}"'


def save_json(path: str, value: object) -> None:
    text = json.dumps(value, separators=(",", ":"))
    write_atomically(path, f"{_heading(text)},{text}]".encode())


def load_json(path: str | None) -> Any:
    try:
        heading, _, rest = Path(path or "").read_text().partition(",")
    except (OSError, ValueError):
        return None
    return json.loads(rest[:-1]) if heading == _heading(rest[:-1]) else None
