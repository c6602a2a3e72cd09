"""A source file as something to copy: where its includes are, and which function bodies a copy can do without.

    #include "Stack.h"                    #include "Stack.h"
    struct Point { int x; };      ->      struct Point { int x; };
    int main() { ... }                    int main();

The copy on the right is the source's skeleton. An edit inside `main` leaves it as it is.
"""

import bisect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.lexing import INCLUDES, Directive, blanked
from scons_inst.cxx.outline import Block, Include, Skimmer, Unbalanced
from scons_inst.cxx.words import identifiers
from scons_inst.lazy import lazy

NOT_PLAIN = frozenset(
    "auto concept consteval constexpr friend inline template try _Pragma __inline __inline__ always_inline"
    " __always_inline__".split()
)
"""A function with one of these words in its head may be needed whole by the code that calls it."""
_LINE_DIRECTIVE = re.compile(r'#(?:line )?(\d+) ?(".*")?')
_VERSION = re.compile(r"\b_*target(?:_clones)?_*\s*\(\s*0")
_ASM = frozenset({"asm", "__asm", "__asm__"})
_CATCH = re.compile(r"\s*catch\b")


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class PlainFunction:
    """The definition of a function that is neither a template nor inline, from `start` to `end`."""

    declaration: Declaration
    start: int
    brace: int
    end: int


class SourceText:
    def __init__(self, text: str) -> None:
        self.text = text.replace("\r\n", "\n").replace("\r", "\n")
        if not self.text.endswith("\n"):
            self.text += "\n"
        self.code, directives = blanked(self.text)
        self.directives = [directive for directive, _ in directives]
        self._line_ends = dict(directives)
        self.includes = [Include.of(each) for each in self.directives if each.keyword in INCLUDES]

    def end_of(self, directive: Directive) -> int:
        """The offset of the next line."""
        return self._line_ends[directive]

    def edited(self, edits: Iterable[Edit]) -> str:
        """Edits must not overlap. Those at one offset keep their order."""
        parts, end = [], 0
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            parts += [self.text[end : edit.start], edit.text]
            end = edit.end
        return "".join([*parts, self.text[end:]])

    def line_directive(self, offset: int, name: str, first_line: int = 1) -> str:
        """What puts the compiler's idea of the place back to that of `offset`. `name` is in quotes."""
        start, line = 0, first_line
        for directive in self.directives:
            # Generated sources, such as those of bison, have their own.
            if directive.offset < offset and (own := _LINE_DIRECTIVE.match(directive.text)):
                start, line, name = self.end_of(directive), int(own[1]), own[2] or name
        lines_since = self.text.count("\n", start, offset)
        return f"#line {line + lines_since} {name}"

    def _has_directive(self, start: int, end: int) -> bool:
        after = bisect.bisect_left(self.directives, start, key=lambda directive: directive.offset)
        return after < len(self.directives) and self.directives[after].offset < end

    def _is_plain(self, function: PlainFunction) -> bool:
        found = function.declaration
        if found.kind is not Kind.FUNCTION or not NOT_PLAIN.isdisjoint(self.head_words(function)):
            return False
        if found.is_internal and (found.qualifier or found.name.startswith("operator")):
            return False
        if found.qualifier and "=" in found.arguments:
            # It adds a default argument, and cannot be declared again.
            return False
        if found.qualifier and _VERSION.search(self.code, function.start, function.brace):
            # Nor can its attribute, which makes callers go through a dispatcher.
            return False
        if "extern" in found.body_words and not _ASM.isdisjoint(found.body_words):
            # The label that a declaration gives a function lasts beyond its block.
            return False
        if "_Pragma" in found.body or _CATCH.match(self.code, function.end):
            return False
        return not self._has_directive(function.start, function.end)

    def head_words(self, function: PlainFunction) -> frozenset[str]:
        return identifiers(self.code[function.start : function.brace])

    def _without_those_in_use(self, functions: list[PlainFunction]) -> list[PlainFunction]:
        """No other object can supply a file-local function, so one that the skeleton names must stay whole."""
        while any(function.declaration.is_internal for function in functions):
            rest = identifiers(self.edited(Edit(each.start, each.end, " ") for each in functions))
            unused = [f for f in functions if not (f.declaration.is_internal and f.declaration.name in rest)]
            if len(unused) == len(functions):
                break
            functions = unused
        return functions

    @lazy
    def _bodies(self) -> dict[Declaration, Block]:
        """None at all if the brackets of the text do not pair."""
        skimmer = Skimmer(self.code)
        try:
            skimmer.run()
        except (Unbalanced, RecursionError):
            return {}
        return skimmer.bodies

    def is_in_braces(self, offset: int) -> bool:
        return self.code.count("{", 0, offset) > self.code.count("}", 0, offset)

    def is_in_a_body(self, line: int, column: int) -> bool:
        """Of a function at namespace scope."""
        offset = sum(len(each) + 1 for each in self.text.split("\n")[: line - 1]) + column - 1
        return any(body.start < offset < body.end for body in self._bodies.values())

    @lazy
    def plain_functions(self) -> list[PlainFunction]:
        """Those that the skeleton cuts."""
        functions = [PlainFunction(found, found.offset, body.start, body.end) for found, body in self._bodies.items()]
        return self._without_those_in_use(list(filter(self._is_plain, functions)))

    def cut(self, replacement: Callable[[PlainFunction], str]) -> "SourceText":
        return SourceText(self.edited(Edit(f.start, f.end, replacement(f)) for f in self.plain_functions))

    def head(self, function: PlainFunction) -> str:
        return self.text[function.start : function.brace].rstrip(" \t")

    def _declaration(self, function: PlainFunction) -> str:
        """A qualified name has been declared already, and may not be declared again."""
        if function.declaration.qualifier:
            return ""
        # The head may end in a comment.
        length = len(self.code[function.start : function.brace].rstrip())
        return self.text[function.start : function.start + length] + ";"

    @lazy
    def skeleton(self) -> "SourceText":
        return self.cut(self._declaration)

    @property
    def without_bodies(self) -> list[str]:
        """Equal for two texts that differ only in the bodies that the skeleton cuts."""
        return [self.skeleton.text, *map(self.head, self.plain_functions)]

    @lazy
    def skeleton_with_lines(self) -> "SourceText":
        """The skeleton with all that is left at its own line and column."""

        def padded(function: PlainFunction) -> str:
            declaration = self._declaration(function)
            original = self.text[function.start : function.end]
            lost_lines = original.count("\n") - declaration.count("\n")
            if not lost_lines:
                return declaration.ljust(len(original))
            return declaration + "\n" * lost_lines + " " * len(original.rpartition("\n")[2])

        return self.cut(padded)
