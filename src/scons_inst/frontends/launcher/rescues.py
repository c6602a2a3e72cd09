"""Sources that do not compile without a definition, as when a lambda is the argument: see engine/rescue.py."""

import contextlib
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from typing import Any

from scons_inst.cache.manifest import Manifest, Place
from scons_inst.engine.job import Source
from scons_inst.frontends.launcher import notes
from scons_inst.frontends.launcher.arguments import Invocation
from scons_inst.frontends.launcher.sources import command_of, search_of
from scons_inst.frontends.launcher.system import PlainSystem
from scons_inst.render import encode, write_atomically
from scons_inst.toolchain.depfile import escaped

Definitions = dict[str, Place]


def _write_rule(call: Invocation, path: str, files: Iterable[str]) -> None:
    """The dependency file that the build has asked for."""
    joined = [item[0][3:] for item in call.items if re.match(r"-MF.", item[0])]
    if call.has("-MD", "-MMD"):
        names = [escaped(each) for each in files if call.has("-MD") or not each.startswith("/usr/include/")]
        lines = [f"{call.value('-MT') or escaped(call.value('-MQ') or path)}: {' '.join(names)}"]
        # As with -MP, so that a definition may be renamed.
        lines += [f"{name}:" for name in names[1:]]
        rule = call.value("-MF") or "".join(joined[-1:]) or f"{os.path.splitext(path)[0]}.d"
        write_atomically(rule, encode("\n".join([*lines, ""])))


def rescue(call: Invocation, path: str) -> tuple[int, bytes, Definitions] | None:
    """The status, the compiler's messages and the files that it got. None if no definition is found."""
    from scons_inst.engine import rescue

    folder, environment = os.getcwd(), dict(os.environ)
    with contextlib.chdir(call.top):
        system = PlainSystem(folder)
        name, output = (system.logical(os.path.join(folder, each)) for each in (call.files[0], path))
        source = Source(name, output, lambda: command_of(call, folder, environment))
        search = search_of(call, folder, system, [os.path.dirname(name)])
        outcome = rescue.rescue(source, search, "", system, system.reads())
        if outcome is None:
            return None
        manifest = None if outcome.status else Manifest.load(f"{output}.inst", system.reads())
        places = manifest.definitions.items() if manifest else ()
        definitions = {os.path.abspath(file): (h and os.path.abspath(h), a, r, *s) for file, (h, a, r, *s) in places}
        read = [file for file, digest in manifest.files_read.items() if digest] if manifest else []
        files = [os.path.abspath(each) for each in dict.fromkeys([name, *read])]
    if manifest:
        _write_rule(call, path, files)
    return outcome.status, encode(outcome.output.rstrip() + "\n" if outcome.output.strip() else ""), definitions


def is_stale(path: str, note: dict[str, Any]) -> bool:
    """Whether the definitions that an object was compiled with have changed, which its build may not know."""
    if not note.get("definitions"):
        return False
    with contextlib.chdir(note["folder"]), contextlib.chdir(Invocation(note["arguments"]).top):
        system = PlainSystem(note["folder"])
        manifest = Manifest.load(system.logical(f"{path}.inst"), system.reads())
        return not (manifest and manifest.holds("", system.reads()))


def compile_again(path: str, note: dict[str, Any]) -> int:
    """The object keeps its time and its dependency file, so that the next build has nothing to do."""
    before, call = os.stat(path), Invocation(note["arguments"])
    words = [word for item in call.items if not item[0].startswith("-M") for word in item]
    command = [sys.executable, "-m", "scons_inst", "run", *call.prefix, *call.driver, *words]
    status = subprocess.call(command, cwd=note["folder"], env=os.environ | note["environment"])
    if not status:
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        new = notes.load(path)
        notes.save(path, **new | {"checksums": [*note["checksums"], *new["checksums"]]})
    return status
