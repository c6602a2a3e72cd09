"""What a list should hold, beside what it holds."""

import os
from collections.abc import Collection, Sequence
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
    notes: list[str] = field(default_factory=list)

    def carry_out(self, path: str, targets: Sequence[str], in_use: Collection[str], *, is_check: bool) -> None:
        """Write the files unless it is a check, and say what has changed. `in_use` are those among the sources."""
        for change in self.changes:
            if change.is_needed and not is_check:
                change.apply()
            print(change.summary(is_check=is_check))
        if self.compared:
            print(f"inst: {path}: compared {self.compared} of its functions with what their sources give; none differs")
        unused = ", ".join(change.path for change in self.changes if change.is_new and change.path not in in_use)
        if unused and not is_check:
            print(f"inst: to build without the tool, {unused} must be among the sources of {', '.join(targets)}")
        for note in self.notes:
            print(note)
        if not self.changes and not self.faults:
            print(f"inst: {', '.join(targets)} {'needs' if len(targets) == 1 else 'need'} no list")
