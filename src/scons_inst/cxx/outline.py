"""What one file declares at namespace scope, includes and defines as macros."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from scons_inst.cxx import declaration
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.filenames import SECTION_MACRO
from scons_inst.cxx.lexing import BRANCHES, INCLUDES, OPENERS, Directive, lex
from scons_inst.cxx.words import free_identifiers, identifiers
from scons_inst.lazy import lazy

_STRUCTURE = re.compile(r"[{}();]")
_BRACE = re.compile(r"[{}]")
_SPACE = re.compile(r"\s*")
_OPENS_SCOPE = re.compile(r"(?:\b(?:inline\s+)?namespace\b([^=;]*)|\bextern\s+0\s*)\Z")
_ATTRIBUTE = re.compile(r"\[\[.*?\]\]|\w+\s*\(.*\)|\binline\b", re.DOTALL)
_HEADER_NAME = re.compile(r'<([^>]*)>|"([^"]*)"')
LINKAGE_BLOCK = '"C"'


class Include(NamedTuple):
    name: str
    """Empty when a macro gives the name."""
    is_quoted: bool
    directive: Directive

    @staticmethod
    def of(directive: Directive) -> "Include":
        match = _HEADER_NAME.match(directive.rest) if directive.keyword == "include" else None
        name = (match[1] or match[2] or "") if match else ""
        return Include(name, directive.rest.startswith('"'), directive)


class Block(NamedTuple):
    """A pair of braces: a namespace's name, LINKAGE_BLOCK, or None for a body."""

    start: int
    end: int
    name: str | None


class Unbalanced(Exception):
    """The brackets of a text do not pair."""


def _after_braces(code: str, start: int) -> int:
    depth = 0
    for brace in _BRACE.finditer(code, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.end()
    raise Unbalanced


def tested_in(conditions: Iterable[str]) -> list[str]:
    """The macros in these directives, apart from the compiler's own."""
    words = identifiers(" ".join(text.partition(" ")[2] for text in conditions)) - {"defined"}
    return sorted(word for word in words if not word.startswith("__"))


class Skimmer:
    """Walks the statements at namespace scope, stepping over bodies."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.declarations: list[Declaration] = []
        self.blocks: list[Block] = []
        self.bodies: dict[Declaration, Block] = {}
        """Of each function that is all there is in its statement."""
        self.statements: list[tuple[int, int, list[Declaration]]] = []
        """The start and end of each, and what it declares."""
        self._open: list[tuple[int, str]] = []
        self._tokens: list[str] = []
        self._body = ""
        self._start = 0

    def _place(self) -> tuple[tuple[str, ...], int]:
        scope = tuple(part for _, name in self._open if name != LINKAGE_BLOCK for part in name.split("::"))
        return scope, next(_SPACE.finditer(self.code, self._start)).end()

    def _finish(self, end: int) -> None:
        if self._tokens:
            self._add(declaration.read(self._tokens, *self._place(), self._body), end)
        self._body, self._start = "", end

    def _add(self, found: list[Declaration], end: int) -> None:
        self.declarations += found
        self.statements.append((self._start, end, found))
        self._tokens, self._body, self._start = [], "", end

    def _open_brace(self, text: str, at: int) -> int:
        scope = _OPENS_SCOPE.search(text) if "namespace" in text or "extern" in text else None
        self._tokens += declaration.tokenize(text[: scope.start()] if scope else text)
        if scope:
            self._finish(at + 1)
            name = LINKAGE_BLOCK if scope[1] is None else "".join(_ATTRIBUTE.sub("", scope[1]).split())
            self._open.append((at, name))
            return at + 1
        end = _after_braces(self.code, at)
        self.blocks.append(Block(at, end, None))
        self._body += self.code[at:end]
        if function := declaration.read_function(self._tokens, *self._place(), self._body):
            if len(function) == 1:
                self.bodies[function[0]] = self.blocks[-1]
            self._add(function, end)
        else:
            self._tokens += ["{", "}"]
        return end

    def run(self) -> None:
        read = at = parentheses = 0
        while mark := _STRUCTURE.search(self.code, at):
            at = mark.end()
            if mark[0] in "()":
                parentheses += 1 if mark[0] == "(" else -1
            elif parentheses:
                continue
            elif mark[0] == "{":
                read = at = self._open_brace(self.code[read : mark.start()], mark.start())
            else:
                self._tokens += declaration.tokenize(self.code[read : mark.start()])
                self._finish(at)
                read = at
                if mark[0] == "}":
                    if not self._open:
                        raise Unbalanced
                    start, name = self._open.pop()
                    self.blocks.append(Block(start, at, name))
        self._tokens += declaration.tokenize(self.code[read:])
        self._finish(len(self.code))
        if self._open or parentheses:
            raise Unbalanced


class Outline:
    def __init__(self, text: str) -> None:
        self.size = len(text)
        self.code, self.directives, self.guard = lex(text)
        self._text = text if any(directive.keyword in BRANCHES for directive in self.directives) else None

    @lazy
    def _skimmed(self) -> tuple[Skimmer, bool]:
        # Braces can be unbalanced across the branches of a conditional.
        for attempt in [None, self._text] if self._text else [None]:
            skimmer = Skimmer(lex(attempt, first_branches_only=True).code if attempt else self.code)
            try:
                skimmer.run()
            except (Unbalanced, RecursionError):
                continue
            return skimmer, not attempt
        return skimmer, False

    @property
    def declarations(self) -> list[Declaration]:
        return self._skimmed[0].declarations

    @property
    def blocks(self) -> list[Block]:
        return self._skimmed[0].blocks

    @property
    def bodies(self) -> dict[Declaration, Block]:
        """Of its functions. Empty if it is not understood."""
        return self._skimmed[0].bodies if self.is_understood else {}

    @lazy
    def template_bodies(self) -> dict[Declaration, Block]:
        """Those that a caller does not need, even to be optimised."""
        templates = [
            (found, body) for found, body in self.bodies.items() if found.is_template and found.kind is Kind.FUNCTION
        ]
        return {found: body for found, body in templates if not found.is_inline and "auto" not in found.specifiers}

    @property
    def is_understood(self) -> bool:
        """False when the declarations may be incomplete."""
        return self._skimmed[1]

    def line_of(self, found: Declaration) -> int:
        return self._skimmed[0].code.count("\n", 0, found.offset)

    def line_with(self, word: str, first_line: int) -> int:
        """The first line from `first_line` on that has the word; `first_line` if none does."""
        lines = self.code.split("\n")
        return next((n for n in range(first_line, len(lines)) if word in identifiers(lines[n])), first_line)

    @lazy
    def by_name(self) -> dict[str, list[Declaration]]:
        named = defaultdict(list)
        for found in self.declarations:
            named[found.name].append(found)
        return dict(named)

    @lazy
    def template_definitions(self) -> list[Declaration]:
        """The functions and variables that it defines as templates, outside their classes."""
        if "template" not in self.code and "auto" not in self.code:
            return []
        kinds = (Kind.FUNCTION, Kind.VARIABLE)
        return [d for d in self.declarations if d.kind in kinds and d.is_template and d.is_definition]

    @lazy
    def macro_calls(self) -> list[Declaration]:
        return [found for found in self.declarations if found.kind is Kind.MACRO_CALL and found.name]

    @lazy
    def includes(self) -> list[Include]:
        return [Include.of(directive) for directive in self.directives if directive.keyword in INCLUDES]

    @lazy
    def conditions(self) -> dict[Directive, tuple[str, ...]]:
        """For each directive, those that decide whether the text after it is read: `('#ifdef A', '#else')`."""
        found = {}
        open_groups: list[list[str]] = []
        for directive in self.directives:
            if directive.keyword in OPENERS:
                open_groups.append([directive.text])
            elif directive.keyword in BRANCHES and open_groups:
                open_groups[-1].append(directive.text)
            elif directive.keyword == "endif":
                del open_groups[-1:]
            found[directive] = tuple(text for group in open_groups for text in group)
        return found

    def conditions_at(self, offset: int) -> tuple[str, ...]:
        earlier = [directive for directive in self.directives if directive.offset <= offset]
        return self.conditions[earlier[-1]] if earlier else ()

    @property
    def is_a_program(self) -> bool:
        """Not if its `main` is under a condition, as that of a self-test is."""
        for found in self.by_name.get("main", ()):
            is_global = not found.scope and not found.qualifier and not found.is_template
            if is_global and found.is_definition and not self.conditions_at(found.offset):
                return True
        return False

    def _senses(self, found: Declaration) -> dict[str, bool]:
        """For each macro in the conditions around it, whether that must be on for it to be read."""
        conditions, senses = self.conditions_at(found.offset), {}
        for text, following in zip(conditions, [*conditions[1:], "#if"], strict=False):
            is_taken = following.startswith("#if")
            for macro in tested_in([text]):
                is_negated = re.match(r"#(el)?ifndef", text) or re.search(rf"!\s*(defined\b)?[\s(]*{macro}\b", text)
                senses[macro] = is_taken != bool(is_negated)
        return senses

    def switches_around(self, found: Declaration) -> frozenset[str]:
        """The macros such as BOX_IMPLEMENTATION that must be defined for it to be read."""
        needed = {macro for macro, is_on in self._senses(found).items() if is_on and SECTION_MACRO.search(macro)}
        for text in self.conditions_at(found.offset):
            if "||" in text and "&&" not in text:
                # One is enough, and a longer name tends to be that of a variant.
                needed.difference_update(sorted(sorted(needed.intersection(tested_in([text]))), key=len)[1:])
        return frozenset(needed)

    @lazy
    def section_switches(self) -> frozenset[str]:
        """Those that give bodies to templates which are declared outside their section, and that hide nothing."""
        declared = {found.name for found in self.declarations if not self.switches_around(found)}
        hiding = {macro for found in self.declarations for macro, is_on in self._senses(found).items() if not is_on}
        switches: set[str] = set()
        for found in self.template_definitions:
            if not found.is_specialization and (*found.qualifier, found.name)[0] in declared:
                switches |= self.switches_around(found)
        return frozenset(switches - hiding)

    @lazy
    def macros(self) -> dict[str, tuple[str, ...]]:
        """Each macro that it defines or undefines, with the directives that do so."""
        found: dict[str, tuple[str, ...]] = {}
        for directive in self.directives:
            if directive.keyword in ("define", "undef"):
                found[directive.macro] = (*found.get(directive.macro, ()), directive.text)
        return found

    @lazy
    def tested_macros(self) -> frozenset[str]:
        return identifiers(" ".join(d.rest for d in self.directives if d.keyword in OPENERS + BRANCHES)) - {"defined"}

    @lazy
    def used_words(self) -> frozenset[str]:
        """The identifiers in its code and conditions."""
        return identifiers(" ".join([self.code, *self.tested_macros]))

    @lazy
    def words(self) -> frozenset[str]:
        """Every identifier in its code, conditions and macros."""
        macros = " ".join(d.rest for d in self.directives if d.keyword == "define")
        return self.used_words | identifiers(macros) if macros else self.used_words

    @lazy
    def free_words(self) -> frozenset[str]:
        """Those of `words` that might name a function of one's own."""
        return free_identifiers(" ".join([self.code, *(d.rest for d in self.directives if d.keyword == "define")]))

    def blocks_around(self, directive: Directive) -> list[str | None]:
        return [block.name for block in self.blocks if block.start < directive.offset < block.end]
