"""A user's source, and the compile in which it leaves the listed instances out."""

import os
import re
import shutil
import threading
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from scons_inst.engine import process
from scons_inst.engine.command import CompileCommand
from scons_inst.engine.facts import digest_of
from scons_inst.engine.record import load_json, save_json
from scons_inst.hoist.offer import Offer
from scons_inst.hoist.reading import Reading, preprocess
from scons_inst.hoist.scene import Hook, Surplus, joined
from scons_inst.hoist.standin import StandIn, literal, quoted_names
from scons_inst.render import decode, encode, render, write_atomically
from scons_inst.source.outline import Outline
from scons_inst.source.words import identifiers

_EXTERNS = "scons_inst_hoisted.h"
_BROKEN = "its headers do not compile"
_locks: dict[str, threading.Lock] = defaultdict(threading.Lock)


def _stamp(path: str) -> list[int]:
    try:
        status = os.stat(path)
    except OSError:
        return [0]
    return [status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino]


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
            "macros": sorted(reading.macro_names),
            "files": [path for path in reading.texts if path != reading.main],
        }

    def _judge_directives(self, offer: Offer, directives: str, memory: str) -> dict[str, Any]:
        """Remembered, so that an edit of the source's code does not read its headers twice."""
        path = os.path.join(
            memory, digest_of(offer.digest, directives, self.standin.home, self.command.words, self.headers)
        )
        with _locks[path]:
            verdict: dict[str, Any] | None = load_json(path)
            if verdict and verdict["stamps"] == list(map(_stamp, verdict["files"])):
                return verdict
            start = time.time_ns()
            verdict = self._judge(offer, directives)
            verdict["stamps"] = list(map(_stamp, verdict["files"]))
            if verdict["files"] and all(stamp[0] < start - 10**7 for stamp in verdict["stamps"]):
                save_json(path, verdict)
            return verdict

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
        verdict = self._judge_directives(offer, self.directives, memory) if self.directives is not None else None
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
        self, declarations: Sequence[str], output: str, command: CompileCommand | None = None
    ) -> process.Outcome:
        """Compile a copy with `extern template` lines at its end, where they cannot change how the source is read."""
        words = sorted(identifiers(" ".join(declarations)) - {"defined"})
        externs = render("hoist_externs.h.j2", words=words, declarations=declarations)
        write_atomically(os.path.join(self.folder, _EXTERNS), encode(externs))
        standin = replace(self.standin, command=command or self.command)
        standin.write(render("hoist_source.cpp.j2", name=literal(self.path), text=self.text, externs=_EXTERNS))
        status, printed = standin.run(output, f"-ffile-prefix-map={standin.path}={self.path}")
        return process.Outcome(status, printed.replace(standin.path, self.path))

    def mend_rule(self, path: str) -> None:
        """Make a dependency file that the user asked for read as it would after an ordinary compile."""

        def escaped(name: str) -> str:
            return re.sub(r"([ #])", r"\\\1", name).replace("$", "$$")

        rule = decode(Path(path).read_bytes())
        externs = re.escape(escaped(os.path.join(self.folder, _EXTERNS)))
        rule = re.sub(rf"^{externs}:\n|( \\\n)? +{externs}", "", rule, flags=re.MULTILINE)
        rule = rule.replace(escaped(self.standin.path), escaped(self.path)).replace(escaped(self.standin.detour), "")
        write_atomically(path, encode(rule))

    def forget(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def declarations_for(client: Client, offers: Mapping[str, Offer]) -> list[str]:
    """`offers` are by the folder in which to remember verdicts on them."""
    taken = [offer for memory, offer in offers.items() if not client.objection(offer, memory)]
    return list(dict.fromkeys(each for offer in taken for each in offer.declarations))
