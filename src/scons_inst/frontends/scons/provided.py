"""The nodes that INST_PROVIDE adds to a library, and `env.InstHeader`."""

import os
import shutil
from typing import Any

import SCons.Action
import SCons.Builder
import SCons.Errors

from scons_inst.cache.manifest import HEADER_NAME
from scons_inst.frontends.scons import internals
from scons_inst.render import write_atomically


def _copy(target: list[Any], source: list[Any], env: Any) -> None:
    shutil.copyfile(source[0].rfile().get_abspath(), target[0].get_abspath())


def declare_header(library: Any, gate: Any, env: Any) -> Any:
    """libstack.a gets stack_instances.h. If another library has that, it gets libstack_a_instances.h."""
    node = library.dir.File(f"./{library.name.removeprefix('lib').partition('.')[0]}_instances.h")
    if node.has_builder():
        node = library.dir.File(f"./{library.name.replace('.', '_')}_instances.h")
    text = internals.made_file(os.path.join(f"{library.get_abspath()}.inst", HEADER_NAME), env)
    text.add_prerequisite([gate])
    text.attributes.inst_gate = gate
    env = env.Override({"INST_TARGET": env.Literal(str(library)), "INST_STEP": f"writing {node.name}"})
    SCons.Builder.Builder(action=SCons.Action.Action(_copy, "$INSTCOMSTR"))(env, node, text)
    library.add_prerequisite([node])
    return node


def _write_empty_source(target: list[Any], source: list[Any], env: Any) -> None:
    write_atomically(target[0].get_abspath(), b"")


def stand_in_sources(library: Any, env: Any, *, is_archive: bool) -> list[Any]:
    """A library of nothing but provided instances gets an empty object, whose commands the instances take."""
    path = library.dir.File(f"./{library.name.replace('.', '_')}_empty.cpp")
    source = SCons.Builder.Builder(action=SCons.Action.Action(_write_empty_source, None))(env, path, [])
    return list(env["BUILDERS"]["StaticObject" if is_archive else "SharedObject"](env, None, source))


def inst_header(env: Any, libraries: Any) -> list[Any]:
    links = [getattr(node.attributes, "inst_link", None) for node in env.arg2nodes(libraries, env.fs.File)]
    if not (headers := [link.header for link in links if link and link.header is not None]):
        raise SCons.Errors.UserError("InstHeader takes a StaticLibrary or SharedLibrary that has INST_PROVIDE")
    return headers
