"""The SCons tool."""

from typing import Any

import SCons.Errors
import SCons.SConf
import SCons.Script
import SCons.Tool

from scons_inst.frontends.scons import aliases, internals, mkinst, provided, settings
from scons_inst.frontends.scons.build import Project
from scons_inst.frontends.scons.links import ARCHIVE, Link, is_hoisted, link_of

_BUILDERS = {
    SCons.Tool.createProgBuilder: "$LINKCOM",
    SCons.Tool.createSharedLibBuilder: "$SHLINKCOM",
    SCons.Tool.createLoadableModuleBuilder: "$LDMODULECOM",
    SCons.Tool.createStaticLibBuilder: ARCHIVE,
}


def _refuse_ninja(env: Any, target: Any) -> None:
    if "Ninja" in env["BUILDERS"] and not SCons.Script.GetOption("disable_ninja"):
        raise SCons.Errors.UserError(
            f"inst: SCons's ninja tool would link {target} without its instances. Leave that tool out,"
            " or run `scons inst` without it, add the list to the sources and set INST=False"
        )


class _Emitter:
    """It wraps the builder's own emitter, so that no later change to a variable such as PROGEMITTER can drop it."""

    def __init__(self, inner: Any, variable: str, command: str = "") -> None:
        self._inner = inner
        self._command = command
        self._variable = variable

    def __call__(self, target: list[Any], source: list[Any], env: Any) -> tuple[list[Any], list[Any]]:
        if self._inner:
            target, source = self._inner(target=target, source=source, env=env)
        is_on = "INSTCOMSTR" in env and settings.is_on(env, "INST", default=True) and not SCons.SConf.sconf_global
        nodes = env.arg2nodes(source, env.fs.File)
        if target and not link_of(node := env.arg2nodes(target[:1], env.fs.File)[0]):
            if is_on and not source and env.get("INST_PROVIDE") and self._variable != "$LINKCOM":
                source = provided.stand_in_sources(node, env, is_archive=self._variable == ARCHIVE)
                nodes = env.arg2nodes(source, env.fs.File)
            if is_on and settings.is_on(env, "INST_HOIST"):
                from scons_inst.frontends.scons import hoist

                hoist.enlist(env, node, nodes)
            if is_on:
                _refuse_ninja(env, node)
                Project.of(env).links.append(Link(node, nodes, env, self._variable, self._command))
            elif "INSTCOMSTR" in env and any(map(is_hoisted, nodes)):
                Link(node, nodes, env, self._variable, self._command, is_on=False)
        for each in nodes:
            each.attributes.inst_is_linked = True
        return target, source


def serve_builder(env: Any, builder: Any) -> Any:
    """`env.InstLinker(builder)`: treat the targets of a project's own link builder as programs or shared libraries."""
    command = internals.command_of(builder)
    if not command:
        raise SCons.Errors.UserError("inst: InstLinker takes a Builder whose action is one shell command")
    is_shared = "$SHLINK" in command or "-shared" in env.subst(command).split()
    if not isinstance(builder.emitter, _Emitter):
        builder.emitter = _Emitter(builder.emitter, "$SHLINKCOM" if is_shared else "$LINKCOM", command)
    return builder


def install(env: Any) -> None:
    env.SetDefault(INSTCOMSTR="inst $INST_TARGET: $INST_STEP")
    for create, variable in _BUILDERS.items():
        builder = create(env)
        if not isinstance(builder.emitter, _Emitter):
            builder.emitter = _Emitter(builder.emitter, variable)
    for builder in SCons.Tool.createObjBuilders(env):
        internals.ignore_generated_sources(builder)
    env.AddMethod(serve_builder, "InstLinker")
    env.AddMethod(provided.inst_header, "InstHeader")
    mkinst.install(env)
    aliases.install(env)
