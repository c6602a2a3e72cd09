"""What the engine asks of a build system, and what the build system tells it about a target."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from scons_inst.lazy import lazy
from scons_inst.toolchain.command import CompileCommand, LinkCommand

Job = Callable[[], None]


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

    def needs_a_program(self, path: str) -> bool:
        """Whether a program built here generates the file, so that asking for it might close a cycle."""

    def copies(self) -> Sequence[tuple[str, str]]:
        """Pairs of a folder into which sources are copied, and the folder that they come from."""


class Host(Disk, Protocol):
    def run(self, jobs: Sequence[Job]) -> None:
        """Run the jobs, in parallel as far as the user allows."""

    def announce(self, target: str, step: str, commands: Sequence[str]) -> None:
        """Say in one line that a round is about to compile."""

    def warn(self, text: str) -> None: ...


@dataclass(eq=False)
class Source:
    """A C++ source of the user's, and the object made from it."""

    path: str
    object: str
    read_command: Callable[[], CompileCommand]
    rescued_with: tuple[str, ...] = ()
    """Files of definitions that were added to its compile, because it fails without them."""
    listed: Sequence[str] = ()
    """The files that the compiler says it read, if the source was compiled in this run."""
    is_listed_whole: bool = False
    """The engine has checked that list. It lacks what a precompiled header held."""

    @lazy
    def command(self) -> CompileCommand:
        return self.read_command()


@dataclass(frozen=True)
class Search:
    """The user's word on where definitions are."""

    folders: tuple[str, ...] = ()
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Cache:
    """A folder of compiled instances that outlives the build tree."""

    folder: str
    is_writable: bool


@dataclass(eq=False)
class Target:
    name: str
    folder: str
    """Where its generated files go."""
    link: LinkCommand
    inputs: Sequence[str]
    sources: Sequence[Source]
    """Of the objects among the inputs."""
    library_sources: Mapping[str, Sequence[Source]]
    """Of the libraries that are built here."""
    read_command: Callable[[], CompileCommand]
    """Gives the command for instances that no known source asks for."""
    search: Search
    specializations: Sequence[str] = ()
    """The `specializations` files that apply."""
    namespace: str = ""
    """That in which their names start."""
    cache: Cache | None = None
    is_archive: bool = False
    """If so, `link` is a program's, and serves only to find the libraries."""
    is_closed: bool = False
    provided: Sequence[str] = ()
    generated_for_libraries: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The generated objects in the libraries that are built here."""
    link_state: str = ""
    """A digest of what else can change the link, such as linker scripts and the libraries on offer."""

    @property
    def all_sources(self) -> list[Source]:
        return [*self.sources, *(source for members in self.library_sources.values() for source in members)]
