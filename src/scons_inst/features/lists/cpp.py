"""templateInst.cpp and its numbered companions."""

import itertools
import os
from collections.abc import Collection, Sequence

from scons_inst.cache.reads import Reads
from scons_inst.engine.attempts import Wording
from scons_inst.engine.job import BuildSystem, LinkJob
from scons_inst.engine.main import Options
from scons_inst.engine.records import shown
from scons_inst.errors import InstError
from scons_inst.features.lists import advice, names, proof, stored
from scons_inst.features.lists.merging import ListFile, Merger, clash, list_text
from scons_inst.features.lists.outcome import Change, Outcome
from scons_inst.features.lists.survey import Part, survey
from scons_inst.features.plain import PlainSpellings

_OPTIONS = Options(wording=Wording(is_for_people=True), is_for_a_list=True)


def _refusal(file: ListFile, path: str) -> str:
    """For a part that no list can keep."""
    [part] = file.parts
    own, target = part.unit.owner.command.arguments, part.engine.job.read_command().arguments
    options = sorted(word for word in {*own} ^ {*target} if not word.startswith(("-D", "-U", "-W")))
    text = f"inst: no list can hold {part.subject}\n  in {path}, {file.proof.fault}"
    if part.unit.owner.source:
        text = advice.at_the_end(part.engine, part.unit, f"in a list {file.proof.fault}")
    if options:
        text += f"\n  or give that object and the target the same options; they differ in {' '.join(options)}"
    return text


def _refuse_state_in_two(files: Sequence[ListFile]) -> None:
    seen: set[str] = set()
    for file in files:
        own = {path for part in file.parts for path in part.files_with_state}
        for path in sorted(own & seen):
            raise InstError(
                f"inst: no list can hold {file.parts[0].subject}\n"
                f"  {path} has variables that may exist only once, and in one file {file.why_apart}\n"
                "  move those variables to a source, and declare them `extern`"
            )
        seen |= own


def _refuse_stray_start_up(files: Sequence[ListFile], parts: Sequence[Part], linked_directly: Collection[str]) -> None:
    """Start-up code runs in each program that links a file, or that takes anything from it out of an archive."""
    for file, engine in itertools.product(files, dict.fromkeys(part.engine for part in parts)):
        own = [part for part in parts if part.engine is engine]
        started = frozenset[str]().union(*(part.reference.started for part in own))
        stray = [symbol for part in file.parts for symbol in sorted(part.reference.started - started)]
        assembly = file.proof.assembly
        assert assembly
        is_pulled = any(root in assembly.bindings and root in assembly for part in own for root in part.reference.roots)
        if stray and (is_pulled or engine.job.name in linked_directly):
            raise InstError(
                f"inst: no shared list can hold {file.parts[0].subject}\n  {engine.job.name} would then set up"
                f" {shown(stray[-1])} too\n  give {file.parts[0].engine.job.name} its own INST_FILE"
            )


def _still_holding(old: dict[str, str], files: Sequence[ListFile]) -> list[ListFile] | None:
    """The files as they stand, if they have the right instances and pass the proof. So a formatter may change them."""
    wanted = set[str]().union(*(stored.instances_in(file.text) for file in files))
    if not files or wanted != set[str]().union(*map(stored.instances_in, old.values())):
        return None
    parts = [part for file in files for part in file.parts]
    result, proved = [], set[Part]()
    for path, text in old.items():
        [compiled] = parts[0].engine.compiler.run([proof.compile_text(parts, path, text)])
        if compiled.status:
            return None
        assembly = proof.read(compiled)
        own = [part for part in parts if any(root in assembly for root in part.reference.roots)]
        verdict = proof.judge(own, assembly)
        if verdict.fault or (own and clash(own)):
            return None
        proved.update(own)
        result += [ListFile(tuple(own), text, verdict)] if own else []
    return result if proved == set(parts) else None


def _with_reason(file: ListFile, path: str) -> str:
    if not file.why_apart:
        return file.text
    mark, _, rest = file.text.partition("\n")
    reason = " ".join(file.why_apart.split())[:300].rstrip("\\")
    return f"{mark}\n// Apart from {os.path.basename(path)}, since there {reason}.\n{rest}"


def plan(
    path: str,
    jobs: Sequence[LinkJob],
    in_use: Collection[str],
    linked_directly: Collection[str],
    system: BuildSystem,
    reads: Reads,
) -> Outcome:
    """`in_use` are the files of the list that the project names as sources. They are emptied, not deleted.

    `linked_directly` are the targets that have them among their own sources, and not in an archive.
    """
    folder = os.path.dirname(path) or "."
    present = (
        [os.path.normpath(os.path.join(folder, name)) for name in os.listdir(folder)] if os.path.isdir(folder) else []
    )
    found = survey(jobs, system, reads, _OPTIONS)
    every = Merger(path, PlainSpellings()).files(found.parts)
    files = [file for file in every if not file.proof.fault]
    faults = [*found.advice, *(_refusal(file, path) for file in every if file.proof.fault)]
    wanted: dict[str, str | None] = {
        names.numbered(path, n): _with_reason(file, path) for n, file in enumerate(files, 1)
    }
    for other in sorted({*present, *in_use} - wanted.keys()):
        if names.number_of(other, path) and (names.is_ours(other) or not os.path.lexists(other)):
            wanted[other] = list_text() if other in in_use or other == path else None
    changes = [stored.change(*each) for each in wanted.items()]
    old = {each: text for each in wanted if (text := stored.read(each))}
    if (
        any(each.is_needed for each in changes)
        and old.keys() >= set(in_use)
        and (standing := _still_holding(old, files))
    ):
        files, changes = standing, [Change(each, b"", [], []) for each in old]
    proof.refuse_two_meanings([(file.parts, file.proof) for file in files], path)
    _refuse_state_in_two(files)
    _refuse_stray_start_up(files, found.parts, linked_directly)
    found.tidy()
    return Outcome(changes, faults, len(frozenset[str]().union(*(file.proof.compared for file in files))))
