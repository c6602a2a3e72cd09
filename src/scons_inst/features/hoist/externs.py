"""The compile in which a source leaves the listed instances out: a copy of it that ends with their declarations.

    extern template int Box<int>::get() const;

At the end they cannot change how the source is read. They only leave its symbols undefined.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from scons_inst.cxx.source_text import SourceText
from scons_inst.cxx.words import identifiers
from scons_inst.engine import probe
from scons_inst.engine.copies import redirections
from scons_inst.lazy import lazy
from scons_inst.render import decode, encode, render, write_atomically
from scons_inst.toolchain import diagnostics, process
from scons_inst.toolchain.command import CompileCommand
from scons_inst.toolchain.depfile import escaped
from scons_inst.toolchain.detour import Detour, literal

_EXTERNS = "scons_inst_hoisted.h"


@dataclass(frozen=True)
class SourceCopy:
    """A file that the compiler takes for one beside a source of the user's."""

    source: str
    path: str
    command: CompileCommand
    is_clang: bool

    @property
    def detour(self) -> Detour:
        return Detour(os.path.dirname(self.path))

    def redirected(self, text: SourceText) -> str | None:
        """None if the copy might find other headers."""
        edits, is_complete = redirections(self.source, text, self.detour, os.path.isfile, is_clang=self.is_clang)
        names = [os.path.normpath(each.name) for each in text.includes if each.is_quoted]
        finds_itself = os.path.basename(self.path) in names
        return text.edited(edits) if is_complete and not finds_itself else None

    def as_the_users(self, output: str) -> str:
        way_home = self.detour.name_beside(self.source, "", is_clang=self.is_clang)
        output = output.replace(self.detour.prefix, "").replace(f'include "{way_home}', 'include "')
        return output.replace(self.path, self.source)

    def compile(self, output: str, *flags: str, command: CompileCommand | None = None) -> process.Outcome:
        command = command or self.command
        line = command.line(self.path, output, *flags, *self.detour.flags(self.command, is_clang=self.is_clang))
        status, printed = process.run(line, command.environment)
        return process.Outcome(status, self.as_the_users(printed))


@dataclass(frozen=True)
class Precompiled:
    """A header that stands for the first lines of a source."""

    flags: Sequence[str]
    lines: int


@dataclass(frozen=True)
class HoistedCompile:
    copy: SourceCopy
    dependency_flags: Sequence[str] = ()
    """The user's -MD and the like, which the command lacks."""

    @staticmethod
    def in_folder(folder: str, source: str, command: CompileCommand, *, is_clang: bool) -> "HoistedCompile":
        return HoistedCompile(SourceCopy(source, os.path.join(folder, os.path.basename(source)), command, is_clang))

    @lazy
    def text(self) -> SourceText:
        return SourceText(decode(Path(self.copy.source).read_bytes()))

    @lazy
    def _redirected(self) -> str | None:
        # A prefix map cannot hold a path with a =.
        return None if "=" in self.copy.path + self.copy.source else self.copy.redirected(self.text)

    @property
    def is_possible(self) -> bool:
        return self._redirected is not None

    @property
    def _externs(self) -> str:
        return os.path.join(os.path.dirname(self.copy.path), _EXTERNS)

    def _write(self, lines: Sequence[str], skipped: int = 0) -> None:
        assert self._redirected is not None
        words = sorted(identifiers(" ".join(lines)) - {"defined"})
        write_atomically(self._externs, encode(render("hoist_externs.h.j2", words=words, lines=lines)))
        text, name = self._redirected.split("\n", skipped)[-1], literal(self.copy.source)
        text = render("hoist_source.cpp.j2", name=name, first_line=skipped + 1, text=text, externs=_EXTERNS)
        write_atomically(self.copy.path, encode(text))

    def run(self, declarations: Sequence[str], output: str, header: Precompiled | None = None) -> process.Outcome:
        self._write([f"extern template {each};" for each in declarations], header.lines if header else 0)
        prefix_map = f"-ffile-prefix-map={self.copy.path}={self.copy.source}"
        return self.copy.compile(output, *self.dependency_flags, prefix_map, *(header.flags if header else ()))

    @staticmethod
    def blames_the_lines(outcome: process.Outcome) -> bool:
        return bool(outcome.status) and _EXTERNS in outcome.output

    def accepted(self, declarations: Sequence[str]) -> list[str]:
        self._write(probe.lines_for(declarations))
        command = diagnostics.in_plain_form(self.copy.command, is_clang=self.copy.is_clang)
        output = self.copy.compile(os.devnull, "-fsyntax-only", "-w", command=command).output
        return probe.accepted_by(diagnostics.errors_in(output, _EXTERNS), declarations)

    def mend_rule(self, path: str) -> None:
        """Make a dependency file that the user asked for read as it would after an ordinary compile."""
        copy, externs = self.copy, re.escape(escaped(self._externs))
        rule = re.sub(rf"^{externs}:\n|( \\\n)? +{externs}", "", decode(Path(path).read_bytes()), flags=re.MULTILINE)
        rule = rule.replace(escaped(copy.path), escaped(copy.source)).replace(escaped(copy.detour.prefix), "")
        write_atomically(path, encode(rule))
