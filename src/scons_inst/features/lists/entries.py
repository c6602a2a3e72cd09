"""The entries that a `templates` file lacks."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from scons_inst.aips import additions, reader, tokens
from scons_inst.aips.additions import NewEntry
from scons_inst.aips.entries import Kind
from scons_inst.cache.compiles import Task
from scons_inst.cache.reads import Reads
from scons_inst.engine.attempts import Wording
from scons_inst.engine.job import BuildSystem, LinkJob
from scons_inst.engine.main import Options
from scons_inst.errors import InstError
from scons_inst.features.lists import advice, includes, proof
from scons_inst.features.lists.includes import Line
from scons_inst.features.lists.outcome import Change, Outcome
from scons_inst.features.lists.paths import IncludeNames
from scons_inst.features.lists.proof import Proof
from scons_inst.features.lists.survey import Part, survey
from scons_inst.features.plain import PlainSpellings
from scons_inst.names.spelling import HELPERS
from scons_inst.names.typenames import tidy

_OPTIONS = Options(wording=Wording(is_for_people=True, is_explicit_only=True), is_for_a_list=True, is_file_by_file=True)


def _refusal(part: Part, path: str, cause: str) -> InstError:
    return InstError(f"inst: no entry of {path} can hold {part.subject}\n  {cause}")


def _orders(part: Part) -> Iterator[list[Line]]:
    """The format's own order has the implementation file first. If that changes the code, the owner's is kept."""
    definitions = [each.path for each in part.unit.plan.definitions]
    for is_whole in (False, True):
        lines = [line for line in includes.lines_of(part, is_whole=is_whole) if line.path]
        graph = part.engine.copier.includes(part.unit.owner)
        brought = set(graph.possible(tuple(definitions))) if not is_whole else set()
        others = [line for line in lines if line.path not in brought and line.path not in definitions]
        yield [*(Line(path=path) for path in definitions), *others]
        yield lines


def _file_names(part: Part, lines: Sequence[Line], path: str) -> list[str]:
    names = IncludeNames(part.engine, part.engine.job.read_command(), os.path.dirname(path) or ".")
    files = []
    for line in lines:
        if not (name := names.on_path(line.path, line.written)):
            raise _refusal(part, path, f"`#include <...>` does not find {line.path}; add its folder to CPPPATH")
        files.append(name)
    return list(dict.fromkeys(files))


def _prove(part: Part, files: Sequence[str], path: str, plain: PlainSpellings) -> Task[Proof]:
    head, source = "".join(f"#include <{name}>\n" for name in files), f"{path}.cc"
    yield from plain.learn(part.engine, proof.as_owner([part], source, head), part.spellings)
    while True:
        text = head + "\n".join(proof.instance_lines([part], plain))
        compiled = yield from proof.compile_text([part], source, text)
        if not compiled.status:
            return proof.judge([part], proof.read(compiled))
        if not proof.reject_spellings([part], plain, text, compiled, source):
            return proof.failed_to_compile(compiled, source)


def _refuse_unannounced(part: Part, path: str) -> None:
    for guard, instance in part.guards:
        is_announced = any(found.is_specialization for _, found in part.unit.scan.after.declarations(instance.path[-1]))
        if part.engine.instantiator.reserved.is_specialized(instance.symbol) and not is_announced:
            remedy = f"declare this in a header:\n    template <> {guard.spelling.declaration};"
            raise _refusal(part, path, f"it would repeat a specialization of yours; {remedy}")


def _by_scope(part: Part, path: str, plain: PlainSpellings) -> list[tuple[str, ...]]:
    """One entry for each class specialization or function, unless they have variables in common."""
    by_scope = defaultdict(list)
    for line, instance in proof.instance_lines([part], plain).items():
        if HELPERS in line:
            raise _refusal(part, path, f"the format cannot say `{line}`; use a C++ list")
        scope = instance.scope if instance.is_member_of_template else instance.name
        by_scope["" if part.files_with_state or part.own_state else tidy(scope)].append(line)
    return [tuple(sorted(lines)) for _, lines in sorted(by_scope.items())]


def _entries(part: Part, path: str) -> Task[tuple[list[NewEntry], Proof]]:
    _refuse_unannounced(part, path)
    plain, verdict = PlainSpellings(), Proof("it has no file to include")
    for lines in filter(None, _orders(part)):
        first, *headers = _file_names(part, lines, path)
        verdict = yield from _prove(part, [first, *headers], path, plain)
        if not verdict.fault:
            return [NewEntry(first, tuple(headers), each) for each in _by_scope(part, path, plain)], verdict
        plain.forget_rejections()
    for line in includes.lines_of(part, is_whole=False):
        if line.text and not line.text.startswith("#undef"):
            raise _refusal(part, path, f"the format cannot say `{line.text}`; use a C++ list, or put it in a header")
    if not part.unit.owner.source:
        raise _refusal(part, path, verdict.fault)
    return [], verdict


def _key(declaration: str) -> tuple[str, ...]:
    return tokens.comparable(tokens.split(declaration.removesuffix(";")))


def _refuse_state_in_two(parts: Sequence[Part], path: str) -> None:
    seen: set[str] = set()
    for part in parts:
        for file in sorted(seen & part.files_with_state):
            raise _refusal(part, path, f"{file} has variables that may exist only once; use a C++ list")
        seen |= part.files_with_state


def plan(path: str, jobs: Sequence[LinkJob], system: BuildSystem, reads: Reads) -> Outcome:
    old = Path(path).read_bytes() if os.path.exists(path) else b""
    # An entry that holds a condition may be switched off, so it is no proof that its lines are there.
    entries = [e for e in reader.read(old, path).entries if all(line.kind is not Kind.CONDITION for line in e.lines)]
    present = {_key(line.text) for entry in entries for line in entry.lines if line.kind is Kind.INSTANTIATION}
    found = survey(jobs, system, reads, _OPTIONS)
    _refuse_state_in_two(found.parts, path)
    new, faults, proved = [], list(found.advice), list[tuple[Part, Proof]]()
    for engine in found.engines:
        parts = [part for part in found.parts if part.engine is engine]
        for part, (own, verdict) in zip(parts, engine.compiler.run([_entries(p, path) for p in parts]), strict=True):
            if verdict.fault:
                faults.append(advice.at_the_end(engine, part.unit, f"in an entry {verdict.fault}"))
                continue
            proved.append((part, verdict))
            for entry in own:
                if declarations := tuple(text for text in entry.declarations if _key(text) not in present):
                    present.update(map(_key, declarations))
                    new.append(NewEntry(entry.implementation, entry.headers, declarations))
    proof.refuse_two_meanings([([part], verdict) for part, verdict in proved], path)
    found.tidy()
    new.sort(key=lambda entry: (entry.implementation, entry.declarations))
    added = [text for entry in new for text in entry.declarations]
    change = Change(path, additions.with_entries(old, path, new), added, [], is_new=not os.path.exists(path))
    return Outcome([change], faults, len(frozenset[str]().union(*(verdict.compared for _, verdict in proved))))
