"""Everything that the engine learns from the disk, noted so that a later run can tell whether it still holds."""

import hashlib
import os
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from scons_inst.cxx import filenames
from scons_inst.engine.host import Disk
from scons_inst.errors import BadInput
from scons_inst.render import decode, encode

if TYPE_CHECKING:
    from scons_inst.binary.module import Module
    from scons_inst.cxx.outline import Outline

LARGEST_SOURCE = 32 << 20
"""Bytes. A larger file is data, and is not searched."""
_LARGE_SYSTEM_FILE = 1 << 19
_FINE_TICK, _COARSE_TICK = 0.05, 2


def digest_of(*values: object) -> str:
    return hashlib.sha1(encode(repr(values)), usedforsecurity=False).hexdigest()[:20]


def digest_of_file(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha1(usedforsecurity=False)).hexdigest()[:20]


class Library:
    """What has been read in this run. All targets share it, since a finished file does not change again."""

    def __init__(self) -> None:
        self.stamps: dict[str, list[str]] = {}
        """For a path: its size, times and inode, and its digest at that moment."""
        self.digests: dict[str, str] = {}
        self.outlines: dict[str, Outline] = {}
        self.modules: dict[tuple[str, str], list[Module]] = {}
        self.stems: dict[object, dict[str, list[str]]] = {}
        self.texts: dict[str, dict[str, bytes]] = {}
        self.confirmed: set[tuple[str, str]] = set()
        """Notes that have been found to hold."""
        self.compiled: dict[str, str] = {}
        """Where the outcome of a compile lies, under the name that its text and command give it."""
        self.shared: dict[object, object] = {}
        """For other modules' results that hold for the whole run."""

    def forget_contents(self) -> None:
        self.outlines.clear()
        self.modules.clear()

    def digest(self, real: str) -> str:
        if real not in self.digests:
            status = os.stat(real)
            stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
            known = self.stamps.get(real)
            if known and known[0] == stamp:
                self.digests[real] = known[1]
            elif status.st_size > _LARGE_SYSTEM_FILE and real.startswith(("/usr/", "/lib")):
                self.digests[real] = f"{status.st_size} {status.st_mtime_ns}"
            else:
                self.digests[real] = digest_of_file(real)
                # A second edit within one tick of the file system's clock would leave the same stamp.
                tick = _FINE_TICK if status.st_mtime_ns % 10**9 else _COARSE_TICK
                is_settled = time.time() - status.st_mtime > tick or ".inst/" in real
                self.stamps[real] = [stamp if is_settled else "", self.digests[real]]
        return self.digests[real]


class Facts:
    """Reads for one target. Each answer is noted under `question:subject`.

    A note on an object or a source holds two digests: of the file, and of the part of it that matters here.
    An edit that leaves the second alone leaves the instances alone.
    """

    def __init__(self, disk: Disk, library: Library) -> None:
        self.disk = disk
        self.library = library
        self.notes: dict[str, str] = {}
        self._outlines: dict[str, Outline] = {}

    def exists(self, path: str) -> bool:
        found = self.disk.real(path) is not None
        # Every include misses in most of the compiler's own folders, and SCons does not watch those either.
        if found or not path.startswith("/usr/"):
            self.notes[f"exists:{path}"] = "yes" * found
        return found

    def peek(self, path: str) -> str:
        """The file's digest, empty if it is absent, without a note."""
        real = self.disk.real(path)
        try:
            return self.library.digest(real) if real else ""
        except OSError:
            return ""

    def digest(self, path: str) -> str:
        self.notes[f"file:{path}"] = self.peek(path)
        return self.notes[f"file:{path}"]

    def read(self, path: str) -> bytes:
        return self.peek_bytes(path) if self.digest(path) else b""

    def peek_bytes(self, path: str) -> bytes:
        real = self.disk.real(path)
        try:
            return Path(real).read_bytes() if real and os.path.getsize(real) <= LARGEST_SOURCE else b""
        except OSError:
            return b""

    def glance(self, path: str) -> "Outline":
        """An outline, without a note."""
        from scons_inst.cxx.outline import Outline

        key = self.peek(path)
        if key not in self.library.outlines:
            self.library.outlines[key] = Outline(decode(self.peek_bytes(path)))
        return self.library.outlines[key]

    def outline(self, path: str) -> "Outline":
        if path not in self._outlines:
            self.digest(path)
            self._outlines[path] = self.glance(path)
        return self._outlines[path]

    def source_outline(self, path: str) -> "Outline":
        """An outline of which only the directives and the declarations, not the bodies, will be used."""
        outline = self.glance(path)
        if f"shape:{path}" not in self.notes:
            self.notes[f"shape:{path}"] = f"{self.peek(path)}/{digest_of(outline.shape)}"
        return outline

    def defined_templates(self, path: str) -> list[str]:
        names = sorted({d.name for d in self.glance(path).template_definitions}) if self._has_templates(path) else []
        self.notes[f"templates:{path}"] = f"{self.peek(path)}/{digest_of(names)}"
        return names

    def _has_templates(self, path: str) -> bool:
        outline = self.library.outlines.get(self.peek(path))
        return "template" in outline.code if outline else b"template" in self.peek_bytes(path)

    def modules(self, path: str, *, noted: bool = True) -> "list[Module]":
        from scons_inst.binary.reader import read_modules

        key = (path, self.peek(path))
        if key not in self.library.modules:
            real = self.disk.real(path)
            try:
                self.library.modules[key] = (read_modules(real, briefly=True) if real else None) or []
            except OSError as error:
                raise BadInput(f"cannot read {error.filename}: {error.strerror}") from error
        modules = self.library.modules[key]
        if noted and os.path.isabs(path):
            self.digest(path)
        elif noted and f"symbols:{path}" not in self.notes:
            symbols = [(m.member, sorted(m.strong), sorted(m.defined), sorted(m.undefined)) for m in modules]
            self.notes[f"symbols:{path}"] = f"{key[1]}/{digest_of(symbols)}"
        return modules

    def named(self, folder: str, stem: str) -> list[str]:
        """The files under a folder whose names have this stem."""
        if folder not in self.library.stems:
            stems = defaultdict(list)
            for path in self.disk.files_under(folder):
                stems[path.rpartition("/")[2][:1].lower()].append(path)
            self.library.stems[folder] = stems
        alike = (path for path in self.library.stems[folder].get(stem[:1], []) if stem in path.lower())
        found = [path for path in alike if filenames.stem(path) == stem]
        self.notes[f"named:{stem}/{folder}"] = digest_of(found)
        return found

    def beside(self, folder: str, stem: str) -> list[str]:
        """The files in a folder whose names are the stem, a separator, and anything."""
        key = ("beside", folder)
        if key not in self.library.stems:
            self.library.stems[key] = defaultdict(list)
            for path in self.disk.files_under(folder):
                head, _, name = path.rpartition("/")
                if (head or ".") == folder:
                    self.library.stems[key][name[:1].lower()].append(path)
        starts = tuple(os.path.join(folder, stem + mark).removeprefix("./").lower() for mark in "-_.")
        found = [path for path in self.library.stems[key].get(stem[:1], []) if path.lower().startswith(starts)]
        self.notes[f"beside:{stem}/{folder}"] = digest_of(found)
        return found

    def containing(self, folder: str, word: str) -> list[str]:
        """The files under a folder whose text holds the word."""
        if folder not in self.library.texts:
            paths = [path for path in self.disk.files_under(folder) if not self.disk.needs_a_program(path)]
            self.library.texts[folder] = {path: self.peek_bytes(path) for path in paths}
        wanted = encode(word)
        found = [path for path, text in self.library.texts[folder].items() if wanted in text]
        self.notes[f"containing:{word}/{folder}"] = digest_of(found)
        return found

    def _ask_again(self, question: str, subject: str) -> None:
        word, _, folder = subject.partition("/")
        match question:
            case "exists":
                self.exists(subject)
            case "file":
                self.digest(subject)
            case "named":
                self.named(folder, word)
            case "beside":
                self.beside(folder, word)
            case "containing":
                self.containing(folder, word)
            case "shape":
                self.source_outline(subject)
            case "templates":
                self.defined_templates(subject)
            case "symbols":
                self.modules(subject)

    def confirm(self, notes: Mapping[str, str]) -> bool:
        """Whether earlier notes still hold. They are checked in their order, so nothing outdated gets generated."""
        confirmed = self.library.confirmed
        self.notes.update(notes)
        for key, answer in [note for note in notes.items() if note not in confirmed]:
            question, _, subject = key.partition(":")
            of_file, has_part, of_part = answer.partition("/")
            if not (has_part and self.peek(subject) == of_file):
                del self.notes[key]
                self._ask_again(question, subject)
                if self.notes.get(key, "?").rpartition("/")[2] != (of_part if has_part else answer):
                    return False
            # The tool's own files can change within a run.
            if ".inst/" not in subject:
                confirmed.add((key, self.notes[key]))
        return True

    def digests(self, paths: Iterable[str]) -> dict[str, str]:
        return {path: self.digest(path) for path in paths}
