"""The one object that holds a section's instances, and what the sources need to know about it."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from scons_inst.binary.graph import Graph, Piece
from scons_inst.cxx.words import identifiers
from scons_inst.features.hoist import flags
from scons_inst.features.hoist.declarations import accepted
from scons_inst.features.hoist.listing import Section
from scons_inst.features.hoist.offer import Offer
from scons_inst.features.hoist.reading import preprocess
from scons_inst.features.hoist.scene import Scene
from scons_inst.features.hoist.share import without_initializers
from scons_inst.features.hoist.standin import ALL_ERRORS, StandIn
from scons_inst.names.instance import NameTooLarge, demangled, template_instance
from scons_inst.render import render, write_atomically
from scons_inst.toolchain import identity
from scons_inst.toolchain.command import CompileCommand
from scons_inst.toolchain.diagnostics import errors_in

_FLAGS = (
    "-ffunction-sections",
    "-fdata-sections",
    "-Wno-unused-function",
    "-Wno-unused-variable",
    "-Wno-unused-macros",
)
_OF_THE_LIBRARY = re.compile(
    r"_Z(T[VTISC]|Th\w+?_|Tv\w+?_|GV)?N?[KVRO]*(S[tabsiod]|9__gnu_cxx|10__cxxabiv1)|_Z(n[wa]|d[la])|_ZT[IS]P?K?[a-z]$|_(?!Z)|DW\.ref"
)
_MOST_ATTEMPTS = 5


def is_instance(symbol: str) -> bool:
    try:
        return template_instance(symbol) is not None
    except NameTooLarge:
        return True


def standin_for(folder: str, first_source: str, command: CompileCommand) -> StandIn:
    path = os.path.join(folder, "templateHoist.cpp")
    return StandIn(path, os.path.dirname(first_source), command, identity.ask(command).is_clang)


def scene_of(standin: StandIn, includes: Sequence[str]) -> Scene | None:
    standin.write(render("hoist_unit.cpp.j2", includes=includes, words=(), declarations=()))
    reading = preprocess(standin)
    return Scene.of(reading) if reading else None


@dataclass
class Unit:
    standin: StandIn
    includes: Sequence[str]
    scene: Scene
    declarations: list[str] = field(default_factory=list)
    """Those that compiled."""
    graph: Graph | None = None
    warnings: str = ""
    _guards_of_headers: set[str] | None = None

    @property
    def object(self) -> str:
        return self.standin.path.removesuffix(".cpp") + ".o"

    def _compile(self, declarations: Sequence[str], output: str) -> set[str] | None:
        """None on success; otherwise the declarations that the errors lead to."""
        words = sorted(identifiers(" ".join(declarations)) & self.scene.macros)
        text = render("hoist_unit.cpp.j2", includes=self.includes, words=words, declarations=declarations)
        self.standin.write(text)
        status, self.warnings = self.standin.run(output, *_FLAGS, *ALL_ERRORS[self.standin.is_clang])
        numbered = dict(enumerate(declarations, text.count("\n") - len(declarations) + 1))
        origins = {line for error in errors_in(self.warnings, self.standin.path) for line in error.origins}
        return {numbered[line] for line in origins & numbered.keys()} if status else None

    def compile(self, declarations: Iterable[str]) -> None:
        """Leave out those that do not compile."""
        self.declarations, self.graph = list(dict.fromkeys(declarations)), None
        for attempt in range(_MOST_ATTEMPTS):
            failed = self._compile(self.declarations, self.object) if self.declarations else set()
            if failed is None:
                data = Path(self.object).read_bytes()
                self.graph = Graph(data)
                write_atomically(self.object, without_initializers(data))
                return
            rest = [each for each in self.declarations if each not in failed]
            rest = accepted(self.standin, self.includes, rest) if not attempt else rest
            if len(rest) == len(self.declarations):
                break
            self.declarations = rest
        self.declarations, self.warnings = [], ""

    def new_guards(self) -> set[str]:
        """Of the variables that the declarations have initialised and the headers alone do not."""
        if not self.graph or not self.graph.guards:
            return set()
        if self._guards_of_headers is None:
            bare = Unit(replace(self.standin, path=f"{self.standin.path}.bare.cpp"), self.includes, self.scene)
            is_compiled = bare._compile([], bare.object) is None
            self._guards_of_headers = Graph(Path(bare.object).read_bytes()).guards if is_compiled else set()
        return self.graph.guards - self._guards_of_headers

    def immovable(self) -> set[Piece]:
        """The code that must stay with its user, since it leads to something of which each object has its own."""
        assert self.graph
        guarded = {self.graph.defined.get("_Z" + guard[4:]) for guard in self.new_guards()}
        return self.graph.reaching(
            piece
            for piece in self.graph.pieces
            if piece in guarded
            # Clang groups an inline variable with its initialiser, and this copy of the group has lost that.
            or piece.runs_by_itself
            or (not piece.is_shared and (piece.is_variable or piece.names))
            # Whoever supplies a missing instance must see the source that asks for it.
            or any(not _OF_THE_LIBRARY.match(name) and is_instance(name) for name in piece.needs)
        )

    def demanding(self) -> set[Piece]:
        """The code that needs more than the standard library. In an archive it would pull in other members."""
        assert self.graph
        known = self.scene.standard_words | {"memcpy", "memmove", "memset", "memcmp", "strlen"}
        return self.graph.reaching(
            piece for piece in self.graph.pieces if not all(_OF_THE_LIBRARY.match(n) or n in known for n in piece.needs)
        )

    def _some_instance(self, pieces: Iterable[Piece]) -> str | None:
        names = sorted(piece.names[0] for piece in pieces if piece.is_shared and piece.is_function)
        return next(filter(is_instance, names), None)

    def objection(self) -> str | None:
        if not self.graph:
            return "none of its lines compiles"
        if guards := self.new_guards():
            return f"its lines would change when {demangled('_Z' + min(guards)[4:])} is initialised"
        if name := self._some_instance(self.immovable()):
            return f"{demangled(name)} uses a file-local variable, or an instance that its headers do not define"
        return None

    def offer(self, listed: Sequence[str]) -> Offer:
        dropped = [each for each in listed if each not in self.declarations]
        if objection := self.objection():
            return Offer(objection, dropped)
        assert self.graph
        needs = {name for piece in self.graph.pieces for name in piece.needs if not _OF_THE_LIBRARY.match(name)}
        return Offer(
            None,
            dropped,
            self.declarations,
            list(self.standin.command.words),
            self.standin.is_clang,
            sorted(identifiers(" ".join([*self.declarations, *map(demangled, needs)]))),
            not self._some_instance(self.demanding()),
            self.scene.stored(),
        )


def build(section: Section, folder: str, first_source: str, command: CompileCommand) -> tuple[Offer, str]:
    """Compile a section into its folder. Return the offer and the compiler's warnings."""
    if objection := flags.objection(command):
        return Offer(objection), ""
    if flags.build_kind(command) != section.build:
        return Offer(f"it was chosen for {section.build} builds"), ""
    standin = standin_for(folder, first_source, command)
    scene = scene_of(standin, section.includes)
    if not scene:
        return Offer("its includes do not compile"), ""
    unit = Unit(standin, section.includes, scene)
    unit.compile(section.declarations)
    return unit.offer(section.declarations), unit.warnings
