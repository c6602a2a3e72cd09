"""What the last build of a target came to, and the reads that it rested on."""

import contextlib
import os
import shutil
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scons_inst.cache.digests import is_own_file
from scons_inst.cache.json_files import load_json, save_json
from scons_inst.cache.reads import BODIES, NEEDS, Reads

Place = tuple[Any, ...]
"""Of a file of definitions in a source: its header, anchor and rank, then its switches."""

MANIFEST_NAME = "manifest.json"
TRIAL_NAME = "trial.json"
UNREAD_NAME = "unread.json"
HEADER_NAME = "provided.h"
LIST_FOLDER = "list"
HOISTED_FOLDER = "hoisted"


@dataclass(frozen=True)
class Edits:
    """The changes since a build that may leave its instances alone."""

    files: list[str]
    """The sources and objects in which the bodies of functions have changed, if something rests on these."""
    has_other_symbols: bool
    """Whether the symbols of an object that is linked directly have changed."""


@dataclass(frozen=True)
class Manifest:
    folder: str
    settings: str
    """A digest of the commands and variables."""
    inputs: list[str]
    """What to link: the user's inputs, some perhaps replaced, and the generated objects."""
    generated: dict[str, str] = field(default_factory=dict)
    """The digest of each file that the tool made for the link."""
    archives: dict[str, str] = field(default_factory=dict)
    """For an archive in which members are replaced, the copy to link."""
    compiles: list[dict[str, str]] = field(default_factory=list)
    """The command, file and output of each generated source."""
    definitions: Mapping[str, Place] = field(default_factory=dict)
    """For an object that needs definitions to compile: those files, each with its place."""
    headers: dict[str, str] = field(default_factory=dict)
    """For a shared library: the files of definitions that its instances come from, each with its header."""
    notes: dict[str, str] = field(default_factory=dict)
    stamps: dict[str, list[str]] = field(default_factory=dict)

    @property
    def instance_objects(self) -> list[str]:
        """The generated objects that have instances which the user's sources would not have made."""
        hoisted = os.path.join(self.folder, HOISTED_FOLDER, "")
        return [path for path in self.generated if not path.endswith(".a") and not path.startswith(hoisted)]

    @property
    def files_read(self) -> dict[str, str]:
        """The user's files that it rests on whole, each with its digest. That is empty if the file is absent."""
        files = {key.removeprefix("file:"): digest for key, digest in self.notes.items() if key.startswith("file:")}
        return {path: digest for path, digest in files.items() if not is_own_file(path)}

    def save(self, reads: Reads) -> None:
        """With the notes of `reads`."""
        subjects = {key.partition(":")[2] for key in reads.notes}
        stamps = {path: stamp for path, stamp in reads.run.digests.stamps.items() if path in subjects}
        save_json(os.path.join(self.folder, MANIFEST_NAME), vars(self) | {"notes": reads.notes, "stamps": stamps})

    @staticmethod
    def load(folder: str, reads: Reads) -> "Manifest | None":
        stored = load_json(reads.disk.real(os.path.join(folder, MANIFEST_NAME)))
        return Manifest(**stored | {"folder": folder}) if stored else None

    def holds(self, settings: str, reads: Reads) -> bool:
        digests = reads.run.digests
        digests.stamps = self.stamps | digests.stamps
        return settings == self.settings and reads.confirm(self.notes)

    def edits(self, settings: str, reads: Reads) -> Edits | None:
        """None if anything else has changed."""
        lenient = {key: answer for key, answer in self.notes.items() if key.startswith((BODIES, NEEDS))}
        rest = {key: answer for key, answer in self.notes.items() if key not in lenient}
        if not lenient or not replace(self, notes=rest).holds(settings, reads):
            return None
        files, has_other_symbols = [], False
        for key, answer in lenient.items():
            if key.startswith(NEEDS):
                has_other_symbols |= not reads.confirm({key: answer})
                continue
            reads.note_bodies(key.removeprefix(BODIES))
            if reads.notes[key] != answer:
                files.append(key.removeprefix(BODIES))
        return Edits(files, has_other_symbols)


def tidy_folder(folder: str, linked: Collection[str], used: Collection[str]) -> None:
    """Delete what this run had no use for, and the sources that were only tried.

    `linked` are the paths of the files that the link takes. `used` are the names, without a suffix, of all compiles.
    """
    kept = {MANIFEST_NAME, TRIAL_NAME, UNREAD_NAME, HEADER_NAME, LIST_FOLDER}
    kept |= {os.path.relpath(path, folder).partition("/")[0] for path in linked}
    final = {name.partition(".")[0] for name in kept}
    for entry in os.scandir(folder) if os.path.isdir(folder) else ():
        stem = entry.name.partition(".")[0]
        if entry.name in kept or (stem in used and (stem in final or not entry.name.endswith(".cpp"))):
            continue
        _delete(entry)


def delete_compiles(folder: str, start_of_name: str) -> None:
    for entry in os.scandir(folder):
        if entry.name.startswith(start_of_name):
            _delete(entry)


def vacate_folder(folder: str) -> None:
    """Delete it, unless it has the compiles that proved a list."""
    for entry in os.scandir(folder) if os.path.isdir(folder) else ():
        if entry.name != LIST_FOLDER:
            _delete(entry)
    with contextlib.suppress(OSError):
        os.rmdir(folder)


def _delete(entry: os.DirEntry[str]) -> None:
    if entry.is_dir(follow_symlinks=False):
        shutil.rmtree(entry.path)
    else:
        os.unlink(entry.path)
