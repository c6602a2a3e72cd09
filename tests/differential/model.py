"""The records that describe a random project."""

from dataclasses import dataclass, field

ONCE = "  // once in a program"
"""Ends a line of a definitions file that defines something which the sources of a program share."""


@dataclass(frozen=True)
class Hazard:
    """Lines of C++ for one template's files and for the sources that use it.

    For example, a definition that reads a macro which some sources set:

        Hazard(body="sum += STEP;", definitions="#ifndef STEP ...", choices=("#define STEP 2",))
    """

    header: str = ""
    definitions: str = ""
    body: str = ""  # Statements of the template's definition, which sees `x` and `sum`.
    files: dict = field(default_factory=dict)

    choices: tuple = ()  # A source may put one of these anywhere among the includes.
    closing: str = ""  # Follows those includes.
    mock: str = ""  # A program has either this in each source,
    real: str = ""  # or this beside main().

    declaration: str = ""  # For a source that reads the header, at namespace scope. $SOURCE is its number.
    before: str = ""  # A statement of such a source, before its calls,
    after: str = ""  # and one after them.

    contextual: bool = False  # What an instance means depends on the text before the definitions.
    private: bool = False  # An instance means something else in every source.
    starts: bool = False  # Merely including the definitions runs code.
    silent: bool = False  # The source's lines use the definitions, but leave no undefined symbol.
    sets_tuning: bool = False
    reads_tuning: bool = False


@dataclass(eq=False)
class Template:
    """`Box0` is declared in Box0.h and defined in Box0.tpp. Its definition calls the next one of its chain."""

    name: str
    form: str  # "member", "static" or "function"
    suffix: str
    switch: str  # The macro on which the header includes the definitions, or "".
    includes_next_in_header: bool  # Otherwise the definitions include the next header.
    wraps: bool  # The next template gets Wrap<T>, and not T.
    header_value: int
    definitions_value: int
    specialized: bool = False
    hazards: list = field(default_factory=list)

    @property
    def header(self):
        return f"{self.name}.h"

    @property
    def definitions(self):
        return f"{self.name}{self.suffix}"


@dataclass(frozen=True)
class Use:
    """What one source does with one chain: the lines that include it, and its calls of the first of `templates`."""

    chain: int
    templates: tuple  # The chain, or its tail.
    lines: tuple
    arguments: tuple  # One call for each. The keys of render.ARGUMENTS.
    hazards: tuple  # Those whose statements the source runs.
    meaning: tuple  # Where two sources differ in this, the same instance may differ.

    @property
    def needs_definitions(self):
        return bool(self.arguments or self.hazards)


@dataclass(eq=False)
class Source:
    number: int
    is_main: bool
    mocked: bool = False
    reads_tuning: bool = False
    revision: int = 0
    uses: list = field(default_factory=list)

    @property
    def name(self):
        return f"s{self.number}.cpp"


@dataclass
class Program:
    name: str
    sources: list  # The first holds main(), and calls the others. Some may come from the library.


@dataclass
class Project:
    cxx: str
    flags: list
    chains: list
    sources: list
    programs: list
    library: list  # Its members. A program pulls in only those that it calls.

    def templates(self):
        found = []
        for chain in self.chains:
            found += chain
        return found


def hazards_of(templates):
    found = []
    for template in templates:
        found += template.hazards
    return found
