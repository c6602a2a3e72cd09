"""What the last build of a target came to, and the facts that it rested on."""

import json
import os
import shutil
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from scons_inst.engine.facts import Facts, digest_of
from scons_inst.engine.host import Target
from scons_inst.render import write_atomically

RECORD_NAME = "record.json"
RECIPES_NAME = "recipes.json"
HEADER_NAME = "provided.h"
LIST_FOLDER = "list"
TRIAL_NAME = "probe.json"
UNREAD_NAME = "unread.json"


def _code_digest() -> str:
    """Changes with the tool's own code, since another release may decide otherwise."""
    package = Path(__file__).parents[1]
    folders = [package, package / "engine", package / "cxx"]
    return digest_of(sorted((e.name, e.stat().st_size) for f in folders for e in os.scandir(f) if e.is_file()))


CODE_DIGEST = _code_digest()


def _checksum(text: str) -> str:
    return f"{CODE_DIGEST}{zlib.crc32(text.encode())}"


def save_json(path: str, value: object) -> None:
    """Write with a digest, so that a file damaged in any way reads as absent."""
    text = json.dumps(value, separators=(",", ":"))
    write_atomically(path, f'["{_checksum(text)}",{text}]'.encode())


def load_json(path: str | None) -> Any:
    try:
        head, _, rest = Path(path or "").read_text().partition(",")
    except (OSError, ValueError):
        return None
    return json.loads(rest[:-1]) if head == f'["{_checksum(rest[:-1])}"' else None


@dataclass
class Record:
    settings: str
    """A digest of the commands and variables."""
    inputs: list[str]
    """What to link: the user's inputs, some perhaps replaced, and the generated objects."""
    generated: dict[str, str]
    """The digest of each generated object."""
    notes: dict[str, str] = field(default_factory=dict)
    stamps: dict[str, list[str]] = field(default_factory=dict)

    @staticmethod
    def of(settings: str, inputs: Sequence[str], target: Target, facts: Facts) -> "Record":
        own = set(target.inputs)
        return Record(settings, list(inputs), facts.digests(path for path in inputs if path not in own))

    def save(self, folder: str, facts: Facts) -> None:
        self.notes = self.notes or facts.notes
        subjects = {key.partition(":")[2] for key in self.notes}
        self.stamps = {path: stamp for path, stamp in facts.library.stamps.items() if path in subjects and stamp[0]}
        save_json(os.path.join(folder, RECORD_NAME), vars(self))

    @staticmethod
    def load(folder: str, facts: Facts) -> "Record | None":
        stored = load_json(facts.disk.real(os.path.join(folder, RECORD_NAME)))
        return Record(**stored) if stored else None

    def holds(self, settings: str, facts: Facts) -> bool:
        facts.library.stamps = self.stamps | facts.library.stamps
        return settings == self.settings and facts.confirm(self.notes)


def tidy_folder(folder: str, record: Record, used: Collection[str]) -> None:
    """Delete what this run had no use for, and the sources that were only tried. `used` are names without suffix."""
    final = {os.path.basename(path).rpartition(".")[0] for path in record.generated}
    for entry in os.scandir(folder):
        stem, _, suffix = entry.name.rpartition(".")
        if (
            entry.name in (RECORD_NAME, TRIAL_NAME, UNREAD_NAME, RECIPES_NAME, HEADER_NAME, LIST_FOLDER)
            or stem in final
            or (stem in used and suffix != "cpp")
        ):
            continue
        if entry.is_dir(follow_symlinks=False):
            shutil.rmtree(entry.path)
        else:
            os.unlink(entry.path)
