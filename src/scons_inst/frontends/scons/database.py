"""Adds the generated sources to what SCons's `compilation_db` tool has written.

They are known only once the links are done, and a database must not wait for those. So this runs last.
"""

import fnmatch
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import SCons.Action

from scons_inst.cache.manifest import Manifest
from scons_inst.cache.reads import Reads, RunCache
from scons_inst.frontends.scons import internals
from scons_inst.frontends.scons.disk import SconsDisk
from scons_inst.render import encode, write_atomically


def _add_to(database: Any, compiles: Sequence[dict[str, str]]) -> None:
    env, top = database.env, database.fs.Top.get_abspath()
    is_absolute = env.get("COMPILATIONDB_USE_ABSPATH") in (True, "True", "true")
    pattern = env.subst("$COMPILATIONDB_PATH_FILTER") or "*"
    entries = json.loads(Path(database.get_abspath()).read_bytes())
    for each in compiles:
        entry = each | {"directory": top}
        if is_absolute:
            entry |= {key: os.path.join(top, each[key]) for key in ("file", "output")}
        if fnmatch.fnmatch(entry["output"], pattern) and entry not in entries:
            entries.append(entry)
    write_atomically(database.get_abspath(), encode(json.dumps(entries, sort_keys=True, indent=4) + "\n"))


def add_generated_sources(disk: SconsDisk, links: Sequence[Any]) -> None:
    reads = Reads(disk, RunCache())
    folders = [disk.logical(folder.get_abspath()) for link in links for folder in link.folders]
    manifests = [Manifest.load(folder, reads) for folder in folders]
    compiles = [each for manifest in manifests if manifest for each in manifest.compiles]
    for node in disk.known_nodes() if compiles and SCons.Action.execute_actions else ():
        if internals.is_a_new_compilation_database(node):
            _add_to(node, compiles)
