"""A user's source, and the compile in which it leaves the listed instances out."""

import os
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from scons_inst.cache.digests import digest_of
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import identifiers
from scons_inst.features.hoist import preamble
from scons_inst.features.hoist.offer import Offer
from scons_inst.features.hoist.preamble import Preamble, Precompiled
from scons_inst.features.hoist.reading import Reading, preprocess
from scons_inst.features.hoist.scene import Hook, Surplus, joined
from scons_inst.features.hoist.stamps import remembered
from scons_inst.features.hoist.standin import StandIn, quoted_names
from scons_inst.render import decode, encode, render, write_atomically
from scons_inst.toolchain import process
from scons_inst.toolchain.command import CompileCommand
from scons_inst.toolchain.detour import literal

Peers = Callable[[], Counter[tuple[str, ...]]]
"""Counts the sources that are served, by `preamble.likeness`."""
_EXTERNS = "scons_inst_hoisted.h"
_BROKEN = "its headers do not compile"
_noisy: set[str] = set()
"""Precompiled headers with which the compiler had something to say in this run."""


@dataclass(eq=False)
class Client:
    path: str
    command: CompileCommand
    folder: str
    """Its own, for generated files."""
    is_clang: bool
    is_archived: bool = False
    headers: Sequence[str] = ()
    """Those that the build system knows it to read. A new one may hide another of its name."""
    dependency_flags: Sequence[str] = ()
    """The user's -MD and the like, which `command` lacks."""

    @cached_property
    def text(self) -> str:
        return decode(Path(self.path).read_bytes())

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.text)

    @cached_property
    def standin(self) -> StandIn:
        copy = os.path.join(self.folder, os.path.basename(self.path))
        return StandIn(copy, os.path.dirname(self.path), self.command, self.is_clang)

    def _copy_objection(self) -> str | None:
        includes = self.outline.includes
        in_text, in_code = quoted_names(self.text), [each.name for each in includes if each.is_quoted]
        strays = [n for n in in_code if not os.path.isabs(n) and os.path.exists(os.path.join(self.folder, n))]
        if (
            not all(each.name for each in includes)
            or re.search(r"__has_include\s*\(\s*[^<\s]", self.text)
            or [*filter(self.standin.is_beside, in_text)] != [*filter(self.standin.is_beside, in_code)]
            or any(not self.standin.is_beside(name) for name in strays)
        ):
            return "a copy of it might find other headers"
        return "a = in its path cannot be mapped" if "=" in self.standin.path + self.path else None

    @cached_property
    def directives(self) -> str | None:
        """Its preprocessor lines, if all its code comes after its includes. Many sources have the same ones."""
        outline = self.outline
        end = outline.includes[-1].directive.offset if outline.includes else 0
        if outline.code[:end].strip() or outline.guard:
            return None
        return "".join(f"{directive.text}\n" for directive in outline.directives)

    def read(self, text: str) -> Reading | None:
        standin = replace(self.standin, path=os.path.join(self.folder, "scons_inst_reading.cpp"))
        standin.write(text)
        try:
            return preprocess(standin)
        finally:
            os.unlink(standin.path)

    def _judge(self, offer: Offer, text: str) -> dict[str, Any]:
        reading = self.read(text)
        if not reading:
            return {"objection": _BROKEN, "files": []}
        objection = offer.scene.difference(reading)
        surplus = Surplus([], set()) if objection else offer.scene.surplus_in(reading, frozenset(offer.outside))
        return {
            "objection": objection,
            "hooks": surplus.hooks,
            "types": sorted(surplus.new_types),
            "can_be_precompiled": preamble.suits_headers(reading, is_clang=self.is_clang),
            "reads_no_more": reading.texts.keys() - reading.standard <= {reading.main, *offer.scene.own},
            "macros": sorted(reading.macro_names),
            "files": [path for path in reading.texts if path != reading.main],
        }

    def _key(self, *more: object) -> str:
        return digest_of(self.standin.home, self.command.words, self.headers, more)

    def _judge_directives(self, offer: Offer, memory: str) -> dict[str, Any] | None:
        """Remembered, so that an edit of the source's code does not read its headers twice."""
        if (text := self.directives) is None:
            return None
        return remembered(os.path.join(memory, self._key(offer.digest, text)), lambda: self._judge(offer, text))

    def _declaration_words(self) -> frozenset[str]:
        code, bodies = self.outline.code, [block for block in self.outline.blocks if block.name is None]
        spans = zip([0, *(b.end for b in bodies)], [*(b.start for b in bodies), len(code)], strict=True)
        return identifiers(" ".join(code[start:end] for start, end in spans))

    def objection(self, offer: Offer, memory: str) -> str | None:
        """Why this source must compile the offered instances itself."""
        if offer.objection:
            return offer.objection
        if list(self.command.words) != offer.command:
            return "it is compiled with other flags"
        if self.is_archived and not offer.suits_archives:
            return "it goes into an archive, and the instances need more than the standard library"
        if objection := self._copy_objection():
            return objection
        verdict = self._judge_directives(offer, memory)
        own = []
        if verdict and verdict["objection"]:
            return str(verdict["objection"])
        if verdict and self.outline.is_understood and self._declaration_words().isdisjoint(verdict["macros"]):
            own = [offer.scene.surplus(self.outline, frozenset(offer.outside), is_after=True)]
        else:
            verdict = self._judge(offer, self.text)
        if verdict["objection"]:
            return str(verdict["objection"])
        hook = joined([Surplus([Hook(*hook) for hook in verdict["hooks"]], set(verdict["types"])), *own]).objection
        return hook and f"it sees {hook}"

    def compile(
        self, declarations: Sequence[str], output: str, marks: Sequence[str] = (), header: Precompiled | None = None
    ) -> process.Outcome:
        """Compile a copy with `extern template` lines at its end, where they cannot change how the source is read."""
        words = sorted(identifiers(" ".join(declarations)) - {"defined"})
        externs = render("hoist_externs.h.j2", words=words, declarations=declarations, marks=marks)
        write_atomically(os.path.join(self.folder, _EXTERNS), encode(externs))
        skipped = Preamble.of(self.outline) if header else None
        text, first_line = (skipped.rest_of(self.text), skipped.lines + 1) if skipped else (self.text, 1)
        standin = self.standin
        standin.write(
            render("hoist_source.cpp.j2", name=literal(self.path), first_line=first_line, text=text, externs=_EXTERNS)
        )
        flags = [
            *self.dependency_flags,
            f"-ffile-prefix-map={standin.path}={self.path}",
            *(header.flags if header else ()),
        ]
        status, printed = standin.run(output, *flags)
        return process.Outcome(status, printed.replace(standin.path, self.path))

    def _precompiled(self, offer: Offer, memory: str, peers: Peers) -> Precompiled | None:
        verdict = self._judge_directives(offer, memory)
        start = Preamble.of(self.outline) if verdict and verdict.get("can_be_precompiled") else None
        if not verdict or not start or self.dependency_flags or not preamble.suits_command(self.command):
            return None
        header = Precompiled.in_folder(
            os.path.join(memory, f"{self._key(start.directives)}.pch"),
            self.standin,
            is_settled=verdict["reads_no_more"],
        )
        is_wanted = (
            os.path.exists(header.path) or peers()[preamble.likeness(self.path, self.text)] >= preamble.FEWEST_SOURCES
        )
        return header if is_wanted and header.path not in _noisy and header.is_ready(start, verdict["files"]) else None

    def serve(self, offers: Mapping[str, Offer], output: str, peers: Peers) -> str | None:
        """Compile without the offered instances and return the warnings; None if an ordinary compile is due.

        `offers` are by the folder in which to remember things about them.
        """
        taken = {memory: offer for memory, offer in offers.items() if not self.objection(offer, memory)}
        declarations = list(dict.fromkeys(each for offer in taken.values() for each in offer.declarations))
        if not declarations:
            return None
        marks = sorted({offer.mark for offer in taken.values()})
        memory, offer = next(iter(taken.items()))
        if header := self._precompiled(offer, memory, peers):
            status, printed = self.compile(declarations, output, marks, header)
            if status or not printed:
                return None if status else ""
            # Warnings differ with a precompiled header, and the user is owed the usual ones.
            _noisy.add(header.path)
        status, printed = self.compile(declarations, output, marks)
        return None if status else printed

    def mend_rule(self, path: str) -> None:
        """Make a dependency file that the user asked for read as it would after an ordinary compile."""

        def escaped(name: str) -> str:
            return re.sub(r"([ #])", r"\\\1", name).replace("$", "$$")

        rule = decode(Path(path).read_bytes())
        externs = re.escape(escaped(os.path.join(self.folder, _EXTERNS)))
        rule = re.sub(rf"^{externs}:\n|( \\\n)? +{externs}", "", rule, flags=re.MULTILINE)
        rule = rule.replace(escaped(self.standin.path), escaped(self.path)).replace(escaped(self.standin.detour), "")
        write_atomically(path, encode(rule))
