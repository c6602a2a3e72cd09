"""What a list should hold, beside what it holds."""

import os
from dataclasses import dataclass, field

from scons_inst.render import write_atomically


@dataclass
class Change:
    path: str
    contents: bytes | None
    """None if the file is to go."""
    added: list[str]
    removed: list[str]
    is_new: bool = False

    @property
    def is_needed(self) -> bool:
        return bool(self.added or self.removed or self.is_new or self.contents is None)

    def apply(self) -> None:
        if self.contents is None:
            os.unlink(self.path)
        else:
            write_atomically(self.path, self.contents)

    def summary(self, *, is_check: bool) -> str:
        if not self.is_needed:
            return f"inst: {self.path} is up to date"
        if is_check:
            head = f"inst: {self.path} is stale: {len(self.added)} missing, {len(self.removed)} no longer needed"
        else:
            verb = "deleted" if self.contents is None else "wrote"
            head = f"inst: {verb} {self.path}: {len(self.added)} added, {len(self.removed)} removed"
        return "\n".join([head, *(f"  + {line}" for line in self.added), *(f"  - {line}" for line in self.removed)])


@dataclass
class Outcome:
    changes: list[Change] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """What the user must mend."""
    compared: int = 0
    """How many functions and variables were found to have the code that their owners give them."""
