"""Results that hold for as long as the files that they were made from are untouched."""

import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from scons_inst.cache.json_files import load_json, save_json

_CLOCK_TICK_NS = 10**7
_locks: dict[str, threading.Lock] = defaultdict(threading.Lock)


def _stamp(path: str) -> list[int]:
    try:
        status = os.stat(path)
    except OSError:
        return [0]
    return [status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino]


def remembered(path: str, work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """The result of `work`, kept in `path`. It names what it read under "files", and what it wrote under "made"."""
    with _locks[path]:
        result: dict[str, Any] | None = load_json(path)
        if result and result["stamps"] == list(map(_stamp, result["files"] + result.get("made", []))):
            return result
        start = time.time_ns()
        result = work()
        read = list(map(_stamp, result["files"]))
        result["stamps"] = read + list(map(_stamp, result.get("made", [])))
        if read and all(stamp[0] < start - _CLOCK_TICK_NS for stamp in read):
            save_json(path, result)
        return result
