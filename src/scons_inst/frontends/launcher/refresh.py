"""The check before each build, by which it knows whether a target must be linked again. It imports little."""

import contextlib
import os

from scons_inst.errors import BadInput
from scons_inst.frontends.launcher import notes
from scons_inst.frontends.launcher.arguments import STAMP_NAME, Invocation

GENERATED_FOLDER = "generated"
RECORD_NAME = "link"


def _holds(own_folder: str) -> bool:
    record = notes.load(os.path.join(own_folder, RECORD_NAME))
    if not record.get("is_done") or not os.path.isdir(record["folder"]):
        return False
    from scons_inst.cache.manifest import Manifest
    from scons_inst.frontends.launcher.system import PlainSystem

    if record["rescued"]:
        from scons_inst.frontends.launcher import rescues

        if any(rescues.is_stale(path, notes.load(path)) for path in record["rescued"]):
            return False
    with contextlib.chdir(record["folder"]), contextlib.chdir(Invocation(record["arguments"]).top):
        system = PlainSystem(record["folder"])
        reads = system.reads()
        manifest = Manifest.load(system.logical(os.path.join(own_folder, GENERATED_FOLDER)), reads)
        return bool(manifest and manifest.holds(manifest.settings, reads))


def refresh(own_folder: str) -> None:
    """Touch the stamp, unless all that the last link rested on is the same."""
    own_folder = os.path.abspath(own_folder)
    stamp = os.path.join(own_folder, STAMP_NAME)
    # An object that is being compiled at this moment may look damaged.
    with contextlib.suppress(BadInput):
        if os.path.exists(stamp) and _holds(own_folder):
            return
    os.makedirs(own_folder, exist_ok=True)
    with open(stamp, "w"):
        os.utime(stamp)
