"""A trial link, which tells what is undefined and which files the linker read."""

import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scons_inst.cache.digests import digest_of
from scons_inst.cache.disk import Disk
from scons_inst.cache.json_files import load_json, save_json
from scons_inst.cache.manifest import TRIAL_NAME
from scons_inst.cache.reads import Reads
from scons_inst.engine.job import BuildSystem, LinkJob
from scons_inst.errors import InstError
from scons_inst.toolchain import process
from scons_inst.toolchain.command import LinkCommand, is_system_library, values_of

_UNDEFINED = re.compile(
    r"(?:undefined reference to|undefined (?:hidden |protected |internal )?symbol:|hidden symbol|protected symbol)"
    r"(?: symbol)? [`'\"]?(?:[^\n]*: )?([\w.$\x80-\U0010ffff]+)"
)
_TRACED = re.compile(r"^(?:trace: )?(?:-l\S+ \((.+)\)|\((.+)\)[^()]+|(.+?)(?:\([^()/]*\))?)$", re.MULTILINE)


@dataclass(frozen=True)
class Trial:
    status: int
    undefined: list[str]
    files: list[str]
    """Every input, libraries included."""
    complaints: str
    exports: list[str]


def _files(output: str, link: LinkCommand, inputs: Sequence[str], disk: Disk) -> list[str]:
    """Some linkers do not trace a library from which they took nothing."""
    lines = "\n".join(line for line in output.splitlines() if not re.search(r": (warning|error)|^>>>", line))
    named = dict.fromkeys(["".join(groups) for groups in _TRACED.findall(lines)])
    traced = [path for path in named if os.path.isfile(path)]
    folders = list(dict.fromkeys([*values_of(link.arguments, "-L"), *map(os.path.dirname, traced)]))
    known = {os.path.basename(path) for path in traced}
    suffixes = (".a",) if "-static" in link.arguments else (".so", ".a")
    for library in values_of(link.arguments, "-l"):
        names = [library[1:]] if library.startswith(":") else [f"lib{library}{suffix}" for suffix in suffixes]
        candidates = [os.path.join(folder, name) for folder in folders for name in names]
        if known.isdisjoint(names):
            traced += list(filter(os.path.isfile, candidates))[:1]
    traced += [word for word in link.arguments if word.endswith((".a", ".so")) and os.path.isfile(word)]
    return list(dict.fromkeys(map(disk.logical, [*inputs, *traced])))


def _flags(job: LinkJob, *, is_lenient: bool) -> list[str]:
    flags = ["-Wl,--no-demangle,--trace,-S"]
    if is_lenient:
        flags.append("-Wl,--no-fatal-warnings,--unresolved-symbols=report-all,--warn-unresolved-symbols")
        flags.append("-Wl,--allow-multiple-definition")
    if is_lenient and job.link.is_shared:
        flags.append("-Wl,-z,defs,--allow-shlib-undefined")
    if job.is_archive:
        flags.append("-Wl,--noinhibit-exec")
    if any("-Map" in argument for argument in job.link.arguments):
        flags.append("-Wl,-Map=/dev/null")
    return flags


def try_link(
    job: LinkJob,
    inputs: Sequence[str],
    system: BuildSystem,
    archives: Mapping[str, str] | None = None,
    *,
    is_lenient: bool = True,
    reads_exports: bool = False,
) -> Trial:
    """With `is_lenient`, undefined symbols are only warnings; without, it is the user's own link."""
    own = set(job.inputs)
    paths = [(system.real(path) or path) if path in own else path for path in inputs]
    link = job.link.with_archives(archives or {}).with_warnings()
    outcomes: list[process.Outcome] = []
    exports: set[str] = set()

    def link_it() -> None:
        with tempfile.TemporaryDirectory() as scratch:
            output, flags = os.path.join(scratch, os.path.basename(job.name)), _flags(job, is_lenient=is_lenient)
            line = link.line(paths, output, flags, has_instances=not own.issuperset(inputs))
            outcomes.append(process.run(line, link.environment))
            if reads_exports and not outcomes[0].status:
                from scons_inst.binary.reader import read_modules

                exports.update(*(module.defined for module in read_modules(output) or ()))

    system.run([link_it])
    [(status, output)] = outcomes
    if status < 0 or status > 128:
        raise InstError(f"inst: the trial link of {job.name} was interrupted")
    complaints = [line for line in output.splitlines() if status and re.search("error|cannot|multiple", line)]
    undefined = sorted(set(_UNDEFINED.findall(output)))
    return Trial(status, undefined, _files(output, link, inputs, system), "\n".join(complaints), sorted(exports))


def _state(job: LinkJob, files: Sequence[str], reads: Reads) -> str:
    return digest_of(job.link.words, job.link_state, list(job.inputs), list(map(reads.peek, files)))


def first_trial(job: LinkJob, system: BuildSystem, reads: Reads) -> Trial:
    """Of the user's own inputs, unless they are the same as last time. Raises BadInput for a damaged input."""
    for folder in filter(None, (job.folder, job.spare_folder)):
        stored = load_json(os.path.join(folder, TRIAL_NAME))
        if stored and stored["state"] == _state(job, stored["trial"]["files"], reads):
            return Trial(**stored["trial"])
    trial = try_link(job, job.inputs, system)
    if trial.status and job.prepare and job.prepare():
        trial = try_link(job, job.inputs, system)
    if trial.status:
        for each in trial.files:
            reads.modules(each)
        if job.is_archive:
            raise InstError(f"inst: cannot tell what the LIBS of {job.name} supply:\n{trial.complaints}")
    return trial


def may_drop_code(job: LinkJob, trial: Trial, reads: Reads) -> bool:
    """If so, what the link lacks depends on which function calls which, and not only on the objects' symbols."""
    if job.link.drops_unused_code:
        return True
    objects = [path for path in trial.files if not is_system_library(path)]
    return any(module.is_lto for path in objects for module in reads.modules(path, noted=False))


def remember(trial: Trial, job: LinkJob, reads: Reads) -> None:
    if not trial.status:
        save_json(
            os.path.join(job.folder, TRIAL_NAME), {"state": _state(job, trial.files, reads), "trial": vars(trial)}
        )
