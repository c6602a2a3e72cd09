"""The INST_ variables of an environment."""

import os
from typing import Any

import SCons.Node.FS
import SCons.Util

from scons_inst.cache.compiles import SharedCache
from scons_inst.engine.job import Search
from scons_inst.errors import InstError
from scons_inst.frontends.scons.disk import SconsDisk


def is_on(env: Any, variable: str, default: bool = False) -> bool:
    """Text counts as it reads, since it often comes from the command line."""
    value = env.get(variable, default)
    return env.subst(value).lower() not in ("", "0", "false", "no", "off") if isinstance(value, str) else bool(value)


def items(value: Any) -> list[Any]:
    return [item for item in SCons.Util.flatten([value]) if item]


def source_path(env: Any, name: Any, folder: Any, disk: SconsDisk) -> str:
    """A name is relative to the folder of the SConscript, or with `#` to the top, as in CPPPATH."""
    if not isinstance(name, str | os.PathLike | SCons.Node.FS.Base):
        raise InstError(f"inst: INST_PATH, INST_IMPL and INST_FILE take paths or nodes, not {name!r}")
    if isinstance(name, SCons.Node.FS.Base):
        return disk.logical((name if name.has_builder() else name.srcnode()).get_abspath())
    text = env.subst(os.fspath(name))
    if text.startswith("#"):
        return disk.logical(text[1:].lstrip("/") or ".")
    generated = disk.logical(os.path.join(folder.get_abspath(), text))
    node = disk.node(generated)
    is_generated = node is not None and node.has_explicit_builder()
    return generated if is_generated else disk.logical(os.path.join(folder.srcnode().get_abspath(), text))


def search(env: Any, folder: Any, disk: SconsDisk) -> Search:
    choices = env.get("INST_IMPL") or {}
    if not SCons.Util.is_Dict(choices):
        raise InstError(f"inst: INST_IMPL must be a dict such as {{'Stack': 'Stack.cpp'}}, not {choices!r}")
    return Search(
        tuple(source_path(env, name, folder, disk) for name in items(env.get("INST_PATH"))),
        {
            Search.key(str(key)): tuple(source_path(env, name, folder, disk) for name in items(files))
            for key, files in choices.items()
        },
    )


def cache(env: Any) -> SharedCache | None:
    folder = env.get_CacheDir()
    return SharedCache(os.path.join(folder.path, "inst"), not folder.is_readonly()) if folder.is_enabled() else None
