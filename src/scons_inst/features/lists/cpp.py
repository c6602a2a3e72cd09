"""templateInst.cpp and its numbered companions."""

import itertools
import os
from collections.abc import Collection, Sequence

from scons_inst.cache.reads import Reads
from scons_inst.cxx.filenames import LIST_MARK
from scons_inst.engine import merge
from scons_inst.engine.attempts import Wording
from scons_inst.engine.job import BuildSystem, LinkJob
from scons_inst.engine.main import Engine, Options
from scons_inst.errors import InstError
from scons_inst.features.lists import advice, names, proof, stored
from scons_inst.features.lists.merging import ListFile, Merger, clash, list_text
from scons_inst.features.lists.outcome import Change, Outcome
from scons_inst.features.lists.survey import Part, Survey, survey
from scons_inst.features.plain import PlainSpellings
from scons_inst.render import render

_OPTIONS = Options(wording=Wording(is_for_people=True), is_for_a_list=True)
_ARCHIVE_ONLY = "put_the_files_of_scons_inst_into_a_static_library"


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


def _refuse_what_a_variant_cannot_compile(files: Sequence[ListFile], parts: Sequence[Part], path: str) -> None:
    for file, group in itertools.product(files, proof.by_command(parts)):
        if set(group).isdisjoint(file.parts):
            [compiled] = group[0].engine.compiler.run([proof.compile_text(group, path, file.text)])
            if compiled.status:
                raise InstError(
                    f"inst: no shared list can hold {file.parts[0].subject}\n  with the options of"
                    f" {group[0].engine.job.name}, {proof.failed_to_compile(compiled, path).fault}\n"
                    "  give each variant its own INST_FILE"
                )


def _stray_start_up(files: Sequence[ListFile], parts: Sequence[Part], linked_directly: Collection[str]) -> str:
    """Start-up code runs in each program that links a file, or that takes anything from it out of an archive.

    Gives the refusal, if that is a program which should not run it.
    """
    in_order = sorted(enumerate(files, 1), key=lambda pair: names.numbered(".cpp", pair[0]))
    for engine in dict.fromkeys(part.engine for part in parts):
        own = [part.reference for part in parts if part.engine is engine]
        needed = {root for each in own for root in each.roots if root in each.assembly.bindings}
        for _, file in in_order:
            assembly = file.proof.assembly
            assert assembly
            # A linker takes the first member that has a symbol, and Glob gives the files in the order of their names.
            is_linked = engine.job.name in linked_directly or not needed.isdisjoint(assembly.symbols)
            needed.difference_update(assembly.symbols)
            if is_linked and (stray := merge.extra_start_up(assembly, own, engine.instantiator.holders.links)):
                return (
                    f"inst: no shared list can hold {file.parts[0].subject}\n  in {engine.job.name}, {stray}\n"
                    f"  give {file.parts[0].engine.job.name} its own INST_FILE"
                )
    return ""


def _still_holding(old: dict[str, str], files: Sequence[ListFile]) -> list[ListFile] | None:
    """The files as they stand, if they have the right instances and pass the proof. So a formatter may change them."""
    wanted = set[str]().union(*(stored.instances_in(file.text) for file in files))
    if not files or wanted != set[str]().union(*map(stored.instances_in, old.values())):
        return None
    parts = [part for file in files for part in file.parts]
    result, proved = [], set[Part]()
    for path, text in old.items():
        if _ARCHIVE_ONLY in text:
            continue
        [compiled] = parts[0].engine.compiler.run([proof.compile_text(parts, path, text)])
        if compiled.status:
            return None
        assembly = proof.read(compiled)
        own = [part for part in parts if any(root in assembly for root in part.reference.roots)]
        verdict = proof.judge(proof.by_command(own)[0] if own else [], assembly)
        [verdict] = parts[0].engine.compiler.run([proof.judge_in_other_variants(own, path, text, verdict)])
        if verdict.fault or (own and clash(own)):
            return None
        proved.update(own)
        result += [ListFile(tuple(own), text, verdict)] if own else []
    return result if proved == set(parts) else None


def _has_start_up_for_some(file: ListFile, engines: Sequence[Engine]) -> bool:
    others = [engine for engine in engines if all(part.engine is not engine for part in file.parts)]
    return any(part.starts_in(engine) for part in file.parts for engine in others)


def _files(found: Survey, path: str) -> list[ListFile]:
    """Those with start-up code come last. The less they have besides, the less likely a target is to pull one in."""
    merger = Merger(path, PlainSpellings())

    def merged(parts: Sequence[Part]) -> list[ListFile]:
        return sorted(merger.files(parts), key=lambda file: _has_start_up_for_some(file, found.engines))

    files = merged(found.parts)
    if _stray_start_up([file for file in files if not file.proof.fault], found.parts, ()):
        divided = merged([each for part in found.parts for each in part.divided(found.engines)])
        if not any(file.proof.fault for file in divided):
            return divided
    return files


def _with_reason(text: str, why_apart: str, path: str) -> str:
    mark, _, rest = text.partition("\n")
    reason = " ".join(why_apart.split())[:300].rstrip("\\")
    return f"{mark}\n// Apart from {os.path.basename(path)}, since in one file {reason}.\n{rest}"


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
    every = _files(found, path)
    files = [file for file in every if not file.proof.fault]
    faults = [*found.advice, *(_refusal(file, path) for file in every if file.proof.fault)]
    wanted: dict[str, str | None] = {}
    for number, file in enumerate(files, 1):
        reason = file.why_apart or next(filter(None, (each.why_apart for each in files)), "")
        wanted[names.numbered(path, number)] = _with_reason(file.text, reason, path) if number > 1 else file.text
    needs_an_archive = any(_has_start_up_for_some(file, found.engines) for file in files)
    if needs_an_archive:
        last = names.numbered(path, len(files) + 1)
        wanted[last] = render("archive_only.cpp.j2", mark=LIST_MARK, name=_ARCHIVE_ONLY)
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
    _refuse_what_a_variant_cannot_compile(files, found.parts, path)
    if refusal := _stray_start_up(files, found.parts, linked_directly):
        raise InstError(refusal)
    found.tidy()
    if needs_an_archive and not in_use:
        notes = [f"inst: the files of {path} go into one archive, since not all targets may run their start-up code"]
    else:
        notes = []
    return Outcome(changes, faults, len(frozenset[str]().union(*(file.proof.compared for file in files))), notes)
