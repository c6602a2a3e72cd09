"""The records that pass through the engine, in their order: missing instance, plan, unit or failure."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from enum import Enum
from typing import Any

from scons_inst.binary.comparison import Difference
from scons_inst.binary.module import Module
from scons_inst.cache.compiles import Compiled
from scons_inst.cxx.preprocessed import Preprocessed
from scons_inst.cxx.source_text import SourceText
from scons_inst.engine.job import Source
from scons_inst.names.instance import Form, Instance, demangled
from scons_inst.names.spelling import Spelling
from scons_inst.names.typenames import tidy
from scons_inst.toolchain.command import CompileCommand

END = 1 << 30
"""As an anchor: after all the text of the source."""


def shown(symbol: str) -> str:
    """As a message names it."""
    return tidy(demangled(symbol)).removeprefix("guard variable for ")


@dataclass(frozen=True, eq=False)
class Owner:
    """A text and a command, with which instances are compiled."""

    name: str
    path: str
    """As the compiler is given it. Includes in quotes are looked for beside it."""
    text: SourceText
    command: CompileCommand
    source: Source | None = None
    """None where the text is inferred, as for a member of a prebuilt archive."""


@dataclass(frozen=True, eq=False)
class Missing:
    """An instance that one asker lacks."""

    instance: Instance
    symbols: frozenset[str]
    """Constructor variants and thunks are made together."""
    needed_by: tuple[str, ...]
    """The object that refers to it, then those that drew that one into the link."""
    parent: "Missing | None" = None
    """The generated instance that needs it, as far as is known."""
    is_provided: bool = False
    """INST_PROVIDE asks for it."""
    preferred: tuple[Spelling, ...] = ()
    """Tried before the usual spellings."""

    @property
    def name(self) -> str:
        name = tidy(self.instance.signature)
        return name if len(name) < 1000 else name[:1000] + " ..."

    @property
    def chain(self) -> list["Missing"]:
        """Itself, then the instances that led to it."""
        chain = [self]
        while chain[-1].parent:
            chain.append(chain[-1].parent)
        return chain


@dataclass(frozen=True)
class Definitions:
    """A file to include in the owner, after its include number `anchor`. That brought in `header`."""

    path: str
    header: str
    anchor: int
    rank: int = 0
    """Among the files with the same anchor."""
    switches: tuple[str, ...] = ()
    """If they are a section of the header itself, the macros to define for it."""

    @staticmethod
    def of_rescued(source: Source) -> "list[Definitions]":
        places = source.rescued_with.items()
        return [Definitions(path, header, at, rank, tuple(switches)) for path, (header, at, rank, *switches) in places]

    def is_read_in(self, scan: "Scan") -> bool:
        return scan.after.ever_turns_on(self.switches) if self.switches else self.path in scan.after


@dataclass(frozen=True)
class Attempt:
    """How one instance is to be made at the next compile."""

    missing: Missing
    is_owned: bool = True
    """If not, another asker makes it, and this one only reads its definitions."""
    definitions: tuple[Definitions, ...] | None = None
    """None while they are still to be chosen; empty if the owner reads them already."""
    tried: tuple[str, ...] = ()
    spelling: Spelling | None = None
    spelling_number: int = 0
    is_forced: bool = False
    """It gets an explicit instantiation even in place, since the owner's own code does not make it."""
    is_final: bool = False
    """No other file is to be tried."""
    was_accepted: bool = False
    """A spelling has compiled, although it gave no symbol."""
    complaint: str = ""
    """The compiler's, about the first spelling."""

    @property
    def instance(self) -> Instance:
        return self.missing.instance

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(each.path for each in self.definitions or ())

    @property
    def is_by_class(self) -> bool:
        """Whether it is a member that is made with its whole class."""
        return bool(self.spelling and self.spelling.is_whole_class) and self.instance.form is not Form.CLASS_TABLE


class Fault(Enum):
    NO_DEFINITION = "no definition"
    RIVALS = "rival definitions"
    DOES_NOT_COMPILE = "the definition does not compile"
    NO_SPELLING = "no explicit instantiation names it"
    UNSURE = "making it might change what the program does"
    NO_SWITCH = "the definitions belong under a condition that cannot be turned"
    BY_HAND = "a specializations file reserves it"


@dataclass(frozen=True)
class Failure:
    attempt: Attempt
    owner: Owner
    fault: Fault
    detail: str = ""
    """The compiler's output, or the reason in words."""
    files: tuple[str, ...] = ()

    @property
    def is_fatal(self) -> bool:
        """Whether it stops the build even if the link would pass, as that of a shared library may."""
        return (
            self.fault in (Fault.UNSURE, Fault.NO_SWITCH, Fault.DOES_NOT_COMPILE)
            and not self.attempt.missing.is_provided
        )


@dataclass(frozen=True)
class Plan:
    """What to compile for one owner. A retry is a function from one plan to the next."""

    owner: Owner
    attempts: tuple[Attempt, ...] = ()
    extra: tuple[Definitions, ...] = ()
    """Files that no attempt names, such as the header that completes an argument type."""
    failures: tuple[Failure, ...] = ()
    reason: str = ""
    """Why it is compiled in place. Empty for beside."""
    must_stay_beside: bool = False
    is_tried_whole: bool = False
    """No body is cut. The object serves for either placement, and shows which will do."""
    baseline: SourceText | None = None
    """An earlier text of the owner, to take for that compile."""
    uses_switches: bool = True
    lateness: Mapping[str, int] = field(default_factory=dict)
    """For a file that does not compile after its header: 1 for after the last include, 2 for the end."""
    renamed: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """For a file of definitions, its file-local names that another file has too."""
    guards: Mapping[str, int] = field(default_factory=dict)
    """For each symbol that must not be generated on the side, how many spellings of its guard have failed."""
    held_elsewhere: frozenset[str] = frozenset()
    """Files whose plain definitions and start-up code another object of the link has."""

    @property
    def is_in_place(self) -> bool:
        return bool(self.reason) and not self.must_stay_beside

    @property
    def keeps_bodies(self) -> bool:
        """Whether the bodies of the owner's plain functions are compiled too."""
        return (bool(self.reason) or self.is_tried_whole) and not self.must_stay_beside

    @property
    def owned(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.is_owned]

    @property
    def definitions(self) -> list[Definitions]:
        """Each file once, at its earliest place."""
        every = [*self.extra, *(each for attempt in self.attempts for each in attempt.definitions or ())]
        first: dict[str, Definitions] = {}
        for each in sorted(dict.fromkeys(every), key=lambda each: (each.anchor, each.rank)):
            first.setdefault(each.path, each)
        return list(first.values())

    @property
    def spelt(self) -> list[Attempt]:
        """The attempts that get a line. One for a whole class rules out lines for its members."""
        # In place the owner's own code asks for them. One that is tried whole may still be linked beside.
        has_all_lines = self.is_tried_whole or not self.is_in_place
        attempts = [each for each in self.owned if each.spelling and (each.is_forced or has_all_lines)]
        classes = [each for each in attempts if each.spelling and each.spelling.is_whole_class]
        whole = {each.instance.class_name for each in classes}
        return [a for a in attempts if a.instance.scope not in whole or a.instance.has_own_arguments or a in classes]


@dataclass(frozen=True)
class Switch:
    """A macro by which headers include their own definitions, set before the owner's include number `anchor`."""

    macro: str
    is_defined: bool
    anchor: int


@dataclass(frozen=True)
class Insertion:
    path: str
    anchor: int
    renamed: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Layout:
    """How the definitions get into the owner's text."""

    switches: tuple[Switch, ...] = ()
    insertions: tuple[Insertion, ...] = ()

    @property
    def as_json(self) -> list[Any]:
        insertions = [[each.path, each.anchor, sorted(each.renamed)] for each in self.insertions]
        return [[list(astuple(switch)) for switch in self.switches], insertions]

    @staticmethod
    def from_json(stored: list[Any]) -> "Layout":
        insertions = (Insertion(path, anchor, frozenset(renamed)) for path, anchor, renamed in stored[1])
        return Layout(tuple(Switch(*each) for each in stored[0]), tuple(insertions))


@dataclass(frozen=True)
class Scan:
    """An owner as the preprocessor sees it, without the definitions and with them."""

    layout: Layout
    before: Preprocessed
    after: Preprocessed


@dataclass(frozen=True)
class Guard:
    """A declaration that keeps an instance from being generated."""

    keyword: str
    spelling: Spelling

    @property
    def line(self) -> str:
        return f"{self.keyword} {self.spelling.declaration};"


class Cause(Enum):
    """Why an object that was compiled beside its owner will not do. `{}` stands for a symbol."""

    OWN_STATE = "its instances use {}, of which the source has its own"
    STATE = "its instances use {}, which is local to the definitions"
    START_UP = "the definitions add {} to what is set up before main"
    PLAIN = "the definitions also define {}, which is not a template"
    CUT = "its instances call {}, which no other file can"


@dataclass(frozen=True)
class Objection:
    cause: Cause
    symbol: str
    file: str = ""
    """That which came with the definitions and defines the symbol, if one is known."""

    def __str__(self) -> str:
        return self.cause.value.format(shown(self.symbol))


@dataclass(frozen=True, eq=False)
class Unit:
    """The outcome of a plan. It has no object if nothing had to be compiled, or nothing could be."""

    plan: Plan
    scan: Scan
    guards: Mapping[str, Guard] = field(default_factory=dict)
    compiled: Compiled | None = None
    object: str = ""
    """What to link."""
    module: Module | None = None
    """The symbols of that."""
    objections: tuple[Objection, ...] = ()
    """Only if it had to stay beside."""
    difference: Difference | None = None
    """From the owner's own object, if it is beside that and was compiled whole from the same text."""

    @property
    def owner(self) -> Owner:
        return self.plan.owner
