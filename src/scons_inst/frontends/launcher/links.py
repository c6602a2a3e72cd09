"""A link through the launcher, and the check by which a later build knows whether to link again.

app.inst/deps.mk      has Make run that check
app.inst/stamp        is touched by the check, and is a prerequisite of app
app.inst/generated/   is the engine's
"""

import contextlib
import fcntl
import os
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from scons_inst.cache.digests import digest_of
from scons_inst.cache.manifest import Manifest
from scons_inst.cxx import filenames
from scons_inst.errors import BadInput
from scons_inst.features.supply import supply
from scons_inst.frontends.launcher import compiles, notes, rescues
from scons_inst.frontends.launcher.arguments import STAMP_NAME, Invocation
from scons_inst.frontends.launcher.jobs import FOR_THE_LINKER, GENERATED_FOLDER, NotedLink
from scons_inst.frontends.launcher.sources import load_note
from scons_inst.frontends.launcher.system import PlainSystem
from scons_inst.render import encode, render, write_atomically
from scons_inst.toolchain.command import INPUT, redirected, unquoted
from scons_inst.toolchain.depfile import escaped

_RECORD = "link"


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
    record = load_note(os.path.join(own_folder, _RECORD))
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
    """The files are named so that Make generates those that it can before the check."""
    read = [key[5:] for key in manifest.notes if key.startswith("file:")] if manifest else []
    files = [os.path.relpath(path, link.folder) for path in read if not os.path.isabs(path) and ".inst/" not in path]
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
        os.path.join(link.own_folder, _RECORD),
        folder=link.folder,
        arguments=link.call.in_full,
        rescued=[path for path, note, _ in link.all_noted if note["definitions"]],
        is_done=is_done,
    )


def _completed(link: NotedLink, manifest: Manifest) -> Invocation:
    """The user's command with the generated objects. It is the same if there are none."""
    if not manifest.generated and len(manifest.inputs) == len(link.objects):
        return link.call
    inputs = [os.path.relpath(path, link.folder) for path in manifest.inputs]
    copies = {os.path.abspath(archive): os.path.abspath(copy) for archive, copy in manifest.archives.items()}
    words = [each for word in link.words() for each in (inputs if word == INPUT else [word])]
    with contextlib.chdir(link.folder):
        words = unquoted(redirected(list(map(shlex.quote, words)), copies))
    return Invocation([*words, "-o", link.call.value("-o") or "a.out"])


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
        manifest = Manifest.load(job.folder, reads) or manifest
    elif reads.notes != manifest.notes:
        manifest.save(reads)
    _write_rules(link, manifest)
    completed = _completed(link, manifest)
    if job.link.is_shared:
        generated = list(map(os.path.abspath, manifest.instance_objects))
        notes.save(link.output, objects=[path for path, _, _ in link.noted_objects], generated=generated)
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


def _holds(own_folder: str) -> bool:
    record = load_note(os.path.join(own_folder, _RECORD))
    if not record.get("is_done") or not os.path.isdir(record["folder"]):
        return False
    if any(rescues.is_stale(path, load_note(path)) for path in record["rescued"]):
        return False
    with contextlib.chdir(record["folder"]), contextlib.chdir(Invocation(record["arguments"]).top):
        system = PlainSystem(record["folder"])
        reads = system.reads()
        manifest = Manifest.load(system.logical(os.path.join(own_folder, GENERATED_FOLDER)), reads)
        return bool(manifest and manifest.holds(manifest.settings, reads))


def refresh(own_folder: str) -> None:
    """Touch the stamp, unless all that the last link rested on is the same."""
    own_folder = os.path.abspath(own_folder)
    stamp = Path(own_folder, STAMP_NAME)
    # An object that is being compiled at this moment may look damaged.
    with contextlib.suppress(BadInput):
        if stamp.exists() and _holds(own_folder):
            return
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.touch()
