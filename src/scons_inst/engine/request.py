"""One missing instance, and how far the attempts to make it have come."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum

from scons_inst.engine.context import Context
from scons_inst.engine.host import Source
from scons_inst.engine.locate import Candidates
from scons_inst.names.instance import Form, Instance
from scons_inst.names.spelling import Spelling


class Fault(Enum):
    NO_DEFINITION = "no definition"
    RIVALS = "rival definitions"
    DOES_NOT_COMPILE = "the definition does not compile"
    NO_SPELLING = "no explicit instantiation names it"
    UNSURE = "making it might change what the program does"
    BY_HAND = "a specializations file reserves it"


@dataclass(frozen=True)
class Failure:
    fault: Fault
    detail: str = ""
    """The compiler's output, or the reason in words."""
    files: tuple[str, ...] = ()


class Company(IntEnum):
    """With whom a request shares a generated source. Each failure that cannot be pinned on a line narrows it."""

    ANYONE = 0
    SAME_CONTEXT = 1
    SAME_DEFINITIONS = 2


@dataclass(eq=False, slots=True)
class Request:
    instance: Instance
    symbols: set[str]
    """Constructor variants and thunks are made together."""
    context: Context
    needed_by: tuple[str, ...]
    """The object that refers to it, then those that drew that one into the link."""
    parent: "Request | None" = None
    """The generated instance that needs it, as far as is known."""
    is_needed_by_one: bool = False
    """No other object refers to it, so it may be inlined away."""
    is_provided: bool = False
    """INST_PROVIDE asks for it."""

    candidates: Iterator[Candidates] | None = None
    definitions: Candidates | None = None
    """None while a file is to be chosen; empty if the headers define it."""
    tried: list[str] = field(default_factory=list)
    preferred: list[Spelling] = field(default_factory=list)
    """Tried before the usual spellings."""
    spellings: Iterator[Spelling] = field(default_factory=lambda: iter(()))
    spelling: Spelling | None = None
    """None when the code that asked is left to instantiate it implicitly."""
    was_accepted: bool = False
    """A spelling has compiled, although it gave no symbol."""
    first_complaint: str = ""

    hosts: list[Source] = field(default_factory=list)
    """The user's sources that must be compiled with it."""
    reason_to_host: str = ""
    is_at_home: bool = False
    """It is compiled together with the code that asked for it."""
    anchors: set[str] = field(default_factory=set)
    """Names of things that exist once. Requests that have one in common share a generated source."""
    company: Company = Company.ANYONE
    group: str = ""
    """Requests of different groups stay apart, anchors aside."""
    may_guess: bool = True
    wants_switch: bool | None = None
    """Whether the headers are to include their own definitions. None leaves it to the placement."""
    has_tried_switch: bool = False
    guard_attempts: dict[str, int] = field(default_factory=dict)
    """For each symbol that must not be generated along with it, how many spellings of its guard have failed."""
    layout: int = 0
    """Which of the style's orders of includes is being tried."""
    attempts: int = 0
    failure: Failure | None = None

    @property
    def is_by_class(self) -> bool:
        """Whether it is a member that is made with its whole class."""
        return bool(self.spelling and self.spelling.is_whole_class) and self.instance.form is not Form.CLASS_TABLE

    @property
    def chain(self) -> list["Request"]:
        """Itself, then the instances that led to it."""
        chain = [self]
        while chain[-1].parent:
            chain.append(chain[-1].parent)
        return chain

    def restarted(self) -> "Request":
        return Request(self.instance, self.symbols, self.context, self.needed_by, self.parent, self.is_needed_by_one)

    def copy(self) -> "Request":
        self.spellings, spellings = itertools.tee(self.spellings)
        own = replace(self, spellings=spellings, candidates=iter(()), attempts=0)
        own.tried, own.hosts, own.anchors, own.guard_attempts = (
            [*self.tried],
            [*self.hosts],
            {*self.anchors},
            {**self.guard_attempts},
        )
        return own

    def fail(self, fault: Fault, detail: str = "", files: tuple[str, ...] = ()) -> None:
        self.failure = Failure(fault, detail, files)
