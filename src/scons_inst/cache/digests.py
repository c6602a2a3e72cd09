"""Digests of values and files."""

import hashlib
import os
import time

from scons_inst.render import encode

_LARGE_SYSTEM_FILE = 1 << 19
_FINE_TICK, _COARSE_TICK = 0.05, 2


def digest_of(*values: object) -> str:
    return hashlib.sha1(encode(repr(values)), usedforsecurity=False).hexdigest()[:20]


def digest_of_file(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha1(usedforsecurity=False)).hexdigest()[:20]


def is_own_file(path: str) -> bool:
    """Whether the tool writes it. Only such a file can change once it has been read."""
    return ".inst/" in path


class FileDigests:
    """Each file is read once in a run, and not at all if it has the stamp that an earlier run noted."""

    def __init__(self) -> None:
        self.stamps: dict[str, list[str]] = {}
        """For a path: its size, times and inode, and its digest at that moment."""
        self._digests: dict[str, str] = {}

    def forget(self, path: str) -> None:
        self._digests.pop(path, None)
        self.stamps.pop(path, None)

    def of(self, path: str) -> str:
        if path not in self._digests:
            self._digests[path] = self._compute(path)
        return self._digests[path]

    def _compute(self, path: str) -> str:
        status = os.stat(path)
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
        known = self.stamps.get(path)
        if known and known[0] == stamp:
            return known[1]
        if status.st_size > _LARGE_SYSTEM_FILE and path.startswith(("/usr/", "/lib/", "/lib64/")):
            return f"{status.st_size} {status.st_mtime_ns}"
        digest = digest_of_file(path)
        # A second edit within one tick of the file system's clock would leave the same stamp.
        tick = _FINE_TICK if status.st_mtime_ns % 10**9 else _COARSE_TICK
        if time.time() - status.st_mtime > tick or is_own_file(path):
            self.stamps[path] = [stamp, digest]
        return digest
