"""Owners' instances in as few C++ files as keep their meaning."""

import itertools
import logging
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scons_inst.cache.compiles import Task
from scons_inst.cxx.filenames import LIST_MARK
from scons_inst.engine.main import Engine
from scons_inst.engine.records import Guard
from scons_inst.features.lists import includes, proof
from scons_inst.features.lists.paths import IncludeNames
from scons_inst.features.lists.proof import Proof
from scons_inst.features.lists.survey import Part
from scons_inst.features.plain import PlainSpellings
from scons_inst.names.spelling import helpers_for
from scons_inst.render import render

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class ListFile:
    parts: tuple[Part, ...]
    text: str
    proof: Proof
    why_apart: str = ""


def list_text(head: Sequence[str] = (), groups: Sequence[Sequence[str]] = ()) -> str:
    lines = [line for group in groups for line in group]
    return render("list.cpp.j2", mark=LIST_MARK, includes=head, groups=list(filter(None, groups)), **helpers_for(lines))


def clash(parts: Sequence[Part]) -> Proof | None:
    """What no comparison of code would show."""
    seen: dict[Engine, set[str]] = defaultdict(set)
    for part in parts:
        if not seen[part.engine].isdisjoint(part.own_state):
            return Proof(f"{part.unit.owner.name} has its own copy of a header's variable", (part,))
        seen[part.engine] |= part.own_state
    for part in parts:
        # Each program gets all that a file holds.
        for engine in dict.fromkeys(other.engine for other in parts if other.engine is not part.engine):
            own = frozenset[str]().union(*(other.reference.started for other in parts if other.engine is engine))
            if not part.starts_in(engine) <= own:
                return Proof(f"it has start-up code that {engine.job.name} must not run", (part,))
            if lacked := part.lacked_in(engine):
                return Proof(f"it needs {lacked}, which {engine.job.name} lacks", (part,))
    return None


class Merger:
    def __init__(self, path: str, plain: PlainSpellings) -> None:
        self._path = path
        self._plain = plain

    def _head(self, parts: Sequence[Part], *, is_whole: bool) -> list[str]:
        engine = parts[0].engine
        spelling = IncludeNames(engine, engine.job.read_command(), os.path.dirname(self._path) or ".")
        lines = includes.joined(parts, is_whole=is_whole)
        return [spelling.line(line.path, line.written) if line.path else line.text for line in lines]

    def _text(self, parts: Sequence[Part], head: list[str]) -> str:
        guards = {Guard(each.keyword, self._plain.of(each.spelling)) for part in parts for each, _ in part.guards}
        spelt = proof.instance_lines(parts, self._plain)
        groups = [list(lines) for _, lines in itertools.groupby(spelt, key=lambda line: spelt[line].template)]
        # Merely naming a constant after its template's definition would instantiate it.
        early = sorted(guard.line for guard in guards if guard.keyword == "template <>")
        late = sorted(guard.line for guard in guards if guard.line not in early)
        return list_text(head, [early, late, *groups])

    def _attempt(self, parts: Sequence[Part], *, is_whole: bool) -> Task[ListFile]:
        head = self._head(parts, is_whole=is_whole)
        owner = proof.as_owner(parts, self._path, "\n".join(head))
        yield from self._plain.learn(parts[0].engine, owner, proof.worked(parts))
        yield from self._plain.learn_word_sizes(parts[0].engine, owner, proof.askers(parts))
        while True:
            text = self._text(parts, head)
            compiled = yield from proof.compile_text(parts, self._path, text)
            if not compiled.status:
                verdict = proof.judge(proof.by_command(parts)[0], proof.read(compiled))
                verdict = yield from proof.judge_in_other_variants(parts, self._path, text, verdict)
                return ListFile(tuple(parts), text, verdict)
            if not proof.reject_spellings(parts, self._plain, text, compiled, self._path):
                return ListFile(tuple(parts), text, proof.failed_to_compile(compiled, self._path))

    def _one_file(self, parts: Sequence[Part]) -> ListFile:
        """With the includes that seem needed, and else with all that the owners have."""
        if fault := clash(parts):
            return ListFile(tuple(parts), "", fault)
        compiler, files = parts[0].engine.compiler, []
        for is_whole in (False, True):
            files += compiler.run([self._attempt(parts, is_whole=is_whole)])
            if not files[-1].proof.fault:
                return files[-1]
            # A line that fails among the wrong includes may be right among others.
            self._plain.forget_rejections()
        return min(reversed(files), key=lambda each: not each.proof.culprits)

    def files(self, parts: Sequence[Part], why_apart: str = "") -> list[ListFile]:
        """A file whose proof has a fault holds one part, which no list can keep."""
        if not parts:
            return []
        file = self._one_file(parts)
        if not file.proof.fault or len(parts) == 1:
            return [ListFile(file.parts, file.text, file.proof, why_apart)]
        _log.info("%s: %d owners cannot share a file: %s", self._path, len(parts), file.proof.fault)
        apart = list(file.proof.culprits)
        if len(apart) in (0, len(parts)):
            apart = list(parts[(len(parts) + 1) // 2 :])
        kept = [part for part in parts if part not in apart]
        return [*self.files(kept, why_apart), *self.files(apart, file.proof.fault)]
