"""What a build system tells the engine about a link, and what the engine asks of it."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from scons_inst.cache.compiles import Runner, SharedCache
from scons_inst.cache.disk import Disk
from scons_inst.cache.manifest import Place
from scons_inst.lazy import lazy
from scons_inst.toolchain.command import CompileCommand, LinkCommand

IN_PLACE_FOLDER = "in_place"


def in_place_path(folder: str, object_path: str) -> str:
    """It ends as the user's own does, so that a linker script's `*fast.o` still means it."""
    return os.path.join(folder, IN_PLACE_FOLDER, *(part for part in object_path.split("/") if part not in ("", "..")))


class BuildSystem(Disk, Runner, Protocol):
    def warn(self, text: str) -> None: ...


@dataclass(frozen=True, eq=False)
class Source:
    """A C++ source of the user's, and the object made from it."""

    path: str
    object: str
    read_command: Callable[[], CompileCommand]
    rescued_with: Mapping[str, Place] = field(default_factory=dict)
    """Files of definitions that were added to its compile because it fails without them, each with its place."""
    finish: Callable[[str], None] | None = None
    """Does to another file what the build does to the object after compiling it. None if it does nothing."""
    extern_templates: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each kind of build, the declarations of the instances that hoisting takes out of its object."""
    dependencies: Sequence[str] = ()
    """The signatures of what the build says that the object depends on, besides its source and includes."""
    is_always_built: bool = False

    @lazy
    def command(self) -> CompileCommand:
        return self.read_command()


@dataclass(frozen=True)
class Search:
    """The user's word on where definitions are: INST_PATH and INST_IMPL."""

    folders: tuple[str, ...] = ()
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @staticmethod
    def key(written: str) -> str:
        """For `choices`: a header's name, a template's or an instance's."""
        return (written.replace(" ", "") if "<" in written else written).removeprefix("::")


@dataclass(frozen=True)
class SharedInstances:
    """What the tool has put into a shared library. A source that uses one of its instances still asks for it."""

    objects: Sequence[str]
    definitions: Mapping[str, str]
    """The files from which they were made, each with its header."""


@dataclass(frozen=True, eq=False)
class LinkJob:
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
    archiver: str = "ar"
    specializations: Sequence[str] = ()
    """The `specializations` files that apply."""
    namespace: str = ""
    """That in which their names start."""
    cache: SharedCache | None = None
    is_archive: bool = False
    """If so, `link` is a program's, and serves only to find the libraries."""
    is_closed: bool = False
    is_only_hoisting: bool = False
    """It gets what hoisting has taken out of its objects, and nothing else."""
    provided: Sequence[str] = ()
    generated_for_libraries: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The generated objects in the libraries that are built here."""
    shared: Sequence[SharedInstances] = ()
    """For the shared libraries among those that are neither closed nor provide any."""
    outdated: Sequence[str] = ()
    """Objects that the link replaces, and that have not been compiled since their sources were edited."""
    spare_folder: str = ""
    """Takes the records in place of `folder` while the link lacks nothing, so that no folder appears beside it."""
    prepare: Callable[[], bool] | None = None
    """Does early what the build does just before the link, which may make an input. False if that is nothing."""
    before_inferring: Callable[[str], None] | None = None
    """Is told of each object or library that asks for an instance and has no known source. It may raise InstError."""
    link_state: str = ""
    """A digest of what else can change the link, such as linker scripts and the libraries on offer."""

    @property
    def has_hoisted_objects(self) -> bool:
        return any(source.extern_templates for source in self.sources)

    @property
    def all_sources(self) -> list[Source]:
        return [*self.sources, *(source for members in self.library_sources.values() for source in members)]
