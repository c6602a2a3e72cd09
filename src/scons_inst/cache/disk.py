"""The project's files, as a build system presents them."""

from collections.abc import Collection, Sequence
from typing import Protocol


class Disk(Protocol):
    """Paths are relative to the project's top folder, which is the working directory, or absolute outside it."""

    def real(self, path: str) -> str | None:
        """Where the file can be read, after it has been generated or copied if need be. None if there is none."""

    def logical(self, real: str) -> str:
        """The inverse of `real`."""

    def files_under(self, folder: str) -> Sequence[str]:
        """The C++ files in and below a folder, those still to be generated included."""

    def is_generated(self, path: str) -> bool:
        """Whether the build writes or installs the file."""

    def installed_from(self, path: str) -> str:
        """The file of which the build installs this copy. For any other file, itself."""

    def compiled_sources(self) -> Collection[str]:
        """Those of all targets, as far as the build system tells. A copy in a variant folder goes by its original."""

    def needs_a_program(self, path: str) -> bool:
        """Whether a program built here generates the file, so that asking for it might close a cycle."""

    def variants(self) -> Sequence[tuple[str, str]]:
        """Pairs of a folder in which a variant is built, and the folder of its sources."""

    def copies(self) -> Sequence[tuple[str, str]]:
        """Pairs of a folder into which sources are copied, and the folder that they come from."""
