"""The SCons tool."""

from typing import Any

import SCons.SConf
import SCons.Tool

from scons_inst.frontends.scons import aliases, mkinst, provided, settings
from scons_inst.frontends.scons.build import Project
from scons_inst.frontends.scons.links import ARCHIVE, Link, link_of

_BUILDERS = {
    SCons.Tool.createProgBuilder: "$LINKCOM",
    SCons.Tool.createSharedLibBuilder: "$SHLINKCOM",
    SCons.Tool.createLoadableModuleBuilder: "$LDMODULECOM",
    SCons.Tool.createStaticLibBuilder: ARCHIVE,
}


class _Emitter:
    """It wraps the builder's own emitter, so that no later change to a variable such as PROGEMITTER can drop it."""

    def __init__(self, inner: Any, variable: str) -> None:
        self._inner = inner
        self._variable = variable

    def __call__(self, target: list[Any], source: list[Any], env: Any) -> tuple[list[Any], list[Any]]:
        if self._inner:
            target, source = self._inner(target=target, source=source, env=env)
        is_on = "INSTCOMSTR" in env and settings.is_on(env, "INST", default=True) and not SCons.SConf.sconf_global
        if is_on and target and not link_of(node := env.arg2nodes(target[:1], env.fs.File)[0]):
            if not source and env.get("INST_PROVIDE") and self._variable != "$LINKCOM":
                source = provided.stand_in_sources(node, env, is_archive=self._variable == ARCHIVE)
            link = Link(node, env.arg2nodes(source, env.fs.File), env, self._variable)
            Project.of(env).links.append(link)
        nodes = env.arg2nodes(source, env.fs.File)
        is_hoisting = is_on and settings.is_on(env, "INST_HOIST")
        if target and (is_hoisting or any(hasattr(each.attributes, "inst_hoist") for each in nodes)):
            from scons_inst.frontends.scons import hoist

            node = env.arg2nodes(target[:1], env.fs.File)[0]
            source = hoist.attach(env, node, nodes, is_archive=self._variable == ARCHIVE)
        for each in nodes:
            each.attributes.inst_is_linked = True
        return target, source


def install(env: Any) -> None:
    env.SetDefault(INSTCOMSTR="inst $INST_TARGET: $INST_STEP")
    for create, variable in _BUILDERS.items():
        builder = create(env)
        if not isinstance(builder.emitter, _Emitter):
            builder.emitter = _Emitter(builder.emitter, variable)
    env.AddMethod(provided.inst_header, "InstHeader")
    mkinst.install(env)
    aliases.install(env)
