"""A link through the launcher.

app.inst/deps.mk      has Make run the check in refresh.py
app.inst/stamp        is touched by the check, and is a prerequisite of app
app.inst/generated/   is the engine's
"""

import contextlib
import fcntl
import os
import shlex
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from scons_inst.cache.digests import digest_of
from scons_inst.cache.manifest import Manifest
from scons_inst.cxx import filenames
from scons_inst.engine.job import LinkJob, in_place_path
from scons_inst.features.supply import supply
from scons_inst.frontends.launcher import compiles, notes, rescues
from scons_inst.frontends.launcher.arguments import STAMP_NAME, Invocation
from scons_inst.frontends.launcher.jobs import FOR_THE_LINKER, NotedLink
from scons_inst.frontends.launcher.refresh import RECORD_NAME
from scons_inst.frontends.launcher.system import PlainSystem
from scons_inst.render import encode, render, write_atomically
from scons_inst.toolchain.command import redirected, unquoted
from scons_inst.toolchain.depfile import escaped


@contextlib.contextmanager
def opened(call: Invocation, folder: str) -> Iterator[NotedLink]:
    """In the project's top folder, and with no other process at work on the same target."""
    with contextlib.chdir(folder), contextlib.chdir(call.top):
        link = NotedLink(call, folder, PlainSystem(folder))
        os.makedirs(link.own_folder, exist_ok=True)
        with open(os.path.join(link.own_folder, "lock"), "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield link


def recorded(own_folder: str) -> tuple[Invocation, str] | None:
    """The last link that the folder served, and where it ran."""
    record = notes.load(os.path.join(own_folder, RECORD_NAME))
    return (Invocation(record["arguments"]), record["folder"]) if record else None


def _with_objects(call: Invocation) -> Invocation | int:
    """For a command that compiles too: its link, once its sources are compiled. Or else the failure's status."""
    output = call.value("-o") or "a.out"
    folder = os.path.join(call.setting("--folder") or f"{output}.inst", "objects")
    options = [item for item in call.items if not FOR_THE_LINKER.fullmatch(item[0])]
    if call.has("-MD", "-MMD"):
        options += [] if call.has("-MT", "-MQ") else [["-MQ", output]]
        options += [] if call.has("-MF") else [["-MF", f"{os.path.splitext(output)[0]}.d"]]
    os.makedirs(folder, exist_ok=True)
    objects = {name: os.path.join(folder, f"{Path(name).stem}_{digest_of(name)[:6]}.o") for name in call.languages}
    status = max(compiles.run(call.compile_of(name, path, options)) for name, path in objects.items())
    kept = [item for item in call.items if item[0] != "-x" and not item[0].startswith("-M")]
    words = [word for item in kept for word in ([objects.get(item[0], item[0])] if len(item) == 1 else item)]
    return status or Invocation([*call.prefix, *call.driver, *words])


def _write_rules(link: NotedLink, manifest: Manifest | None) -> None:
    """The files are named so that Make generates those that it can before the check. CMake has its own rules."""
    if link.call.setting("--folder"):
        return
    read = manifest.files_read if manifest else {}
    files = [os.path.relpath(path, link.folder) for path in read if not os.path.isabs(path)]
    names = [escaped(path) for path in files if filenames.is_cxx(path) and set(path).isdisjoint(":;=%*?[\\()|\n\t")]
    own = os.path.relpath(link.own_folder, link.folder)
    text = render(
        "deps.mk.j2",
        target=escaped(link.call.value("-o") or "a.out"),
        stamp=escaped(os.path.join(own, STAMP_NAME)),
        files=names,
        check=shlex.join([sys.executable, "-m", "scons_inst", "refresh", own]).replace("$", "$$"),
    )
    write_atomically(os.path.join(link.own_folder, "deps.mk"), encode(text))


def _record(link: NotedLink, *, is_done: bool) -> None:
    notes.save(
        os.path.join(link.own_folder, RECORD_NAME),
        folder=link.folder,
        arguments=link.call.in_full,
        rescued=[path for path, note, _ in link.all_noted if note["definitions"]],
        is_done=is_done,
    )


def _completed(link: NotedLink, job: LinkJob, manifest: Manifest) -> Invocation:
    """The user's command with the generated objects. It is the same if there are none."""
    if not manifest.generated and len(manifest.inputs) == len(link.objects):
        return link.call
    # What the engine puts in an object's place, or after it, goes where the command has that object.
    names = {}
    for name, path in zip(link.objects, job.inputs, strict=True):
        names[path] = names[in_place_path(job.folder, path)] = name
    placed: dict[str, list[str]] = defaultdict(list)
    current = first = (link.objects or link.call.files)[0]
    for path in manifest.inputs:
        current = names.get(path, current)
        placed[current].append(os.path.relpath(path, link.folder))
    words = list(link.call.driver)
    for item in link.call.items:
        words += placed.pop(item[0], []) if item[0] in link.objects or item == [first] else []
        words += item if item[0] not in link.objects else []
    copies = {os.path.abspath(archive): os.path.abspath(copy) for archive, copy in manifest.archives.items()}
    with contextlib.chdir(link.folder):
        length = len(link.call.driver)
        return Invocation([*words[:length], *unquoted(redirected(list(map(shlex.quote, words[length:])), copies))])


def _link(link: NotedLink) -> int:
    stamp = Path(link.own_folder, STAMP_NAME)
    if not stamp.exists():
        stamp.touch()
    _record(link, is_done=False)
    job, reads = link.job(), link.system.reads()
    manifest = Manifest.load(job.folder, reads)
    if not (manifest and manifest.holds(link.settings, reads)):
        _write_rules(link, None)
        manifest = supply(job, link.settings, link.system, link.system.reads())
    elif reads.notes != manifest.notes:
        manifest.save(reads)
    _write_rules(link, manifest)
    completed = _completed(link, job, manifest)
    if job.link.is_shared:
        generated = list(map(os.path.abspath, manifest.instance_objects))
        objects = [path for path, _, _ in link.noted_objects]
        notes.save(link.output, objects=objects, generated=generated, headers=manifest.headers)
    with contextlib.chdir(link.folder):
        status = compiles.pass_through(completed)
    _record(link, is_done=not status)
    return status


def run(call: Invocation) -> int:
    if call.languages:
        if isinstance(outcome := _with_objects(call), int):
            return outcome
        call = outcome
    folder = os.getcwd()
    with opened(call, folder) as link:
        stale = [(path, note) for path, note, _ in link.all_noted if rescues.is_stale(path, note)]
        for path, note in stale:
            if os.path.exists(path + notes.SUFFIX) and (status := rescues.compile_again(path, note)):
                return status
        return _link(NotedLink(call, folder, link.system) if stale else link)
