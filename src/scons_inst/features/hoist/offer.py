"""What a compiled section offers to its sources. Their objects depend on this file, not on the section's object."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from scons_inst.cache.digests import digest_of
from scons_inst.features.hoist.scene import Scene
from scons_inst.render import write_atomically


@dataclass
class Offer:
    objection: str | None
    """Why it offers nothing."""
    dropped: list[str] = field(default_factory=list)
    """The listed declarations that do not compile."""
    declarations: list[str] = field(default_factory=list)
    command: list[str] = field(default_factory=list)
    is_clang: bool = False
    outside: list[str] = field(default_factory=list)
    """The words of the declarations, and of the symbols that they leave undefined."""
    suits_archives: bool = False
    stored_scene: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def scene(self) -> Scene:
        return Scene.restored(self.stored_scene)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.outside, self.stored_scene)

    @property
    def mark(self) -> str:
        """A local symbol in every object that took the offer. It travels with the object through caches."""
        return f"scons_inst_hoisted_{digest_of(self.declarations, self.command)[:12]}"

    def save(self, path: str) -> None:
        write_atomically(path, json.dumps({name: getattr(self, name) for name in self.__dataclass_fields__}).encode())

    @staticmethod
    def load(path: str) -> "Offer":
        try:
            return Offer(**json.loads(Path(path).read_bytes()))
        except (OSError, ValueError, TypeError):
            return Offer(f"{path} is damaged; run `scons -c`")
