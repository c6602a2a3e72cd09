"""`env.Mkinst`: the sources of a `templates` file as SCons nodes."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import SCons.Action
import SCons.Builder
import SCons.Errors
import SCons.Node.FS
import SCons.Script

from scons_inst.errors import InstError
from scons_inst.frontends.scons import internals

if TYPE_CHECKING:
    from scons_inst.aips.entries import Entry

_LISTING_TARGETS = frozenset({"inst", "inst-check"})


@dataclass(frozen=True)
class Origin:
    """Where a generated source comes from."""

    templates: Any
    """The File node of the `templates` file, in the source tree."""
    entry: "Entry"
    namespace: str
    text: bytes


def origin_of(node: Any) -> Origin | None:
    """None for a node that `env.Mkinst` did not make."""
    origin: Origin | None = getattr(node.attributes, "mkinst", None)
    return origin


def _write(target: list[Any], source: list[Any], env: Any) -> None:
    from scons_inst.aips.sources import update

    update(Path(target[0].abspath), target[0].attributes.mkinst.text)


def _signature(text: bytes) -> str:
    """Without its `#line`s: a line added to one entry moves all below it, and must not recompile them."""
    from scons_inst.aips.sources import without_marks

    return hashlib.sha256(without_marks(text)).hexdigest()


def _contents(templates: Any) -> tuple[str, bytes]:
    from scons_inst.aips.lines import load

    node = templates.srcnode()
    if templates.has_builder() or node.has_builder():
        raise InstError(f"{node.path} is a target, but its entries must be known before the build starts")
    path = node.rfile().path
    try:
        return path, load(node.rfile().abspath)
    except FileNotFoundError:
        if _LISTING_TARGETS.isdisjoint(SCons.Script.COMMAND_LINE_TARGETS):
            advice = "create it, or name it in INST_FILE and run `scons inst`"
            raise InstError(f"{path} does not exist; {advice}") from None
        return path, b""
    except OSError as error:
        raise InstError(f"{path}: {error.strerror}") from None


def _source_node(env: Any, node: Any, origin: Origin) -> Any:
    if earlier := origin_of(node):
        if earlier.text != origin.text:
            raise InstError(f"{node.path} is already made from another file or namespace; pass another `folder`")
        return node
    action = SCons.Action.Action(_write, "$MKINSTCOMSTR")
    SCons.Builder.Builder(action=action)(env, node, env.Value(hashlib.sha256(origin.text).hexdigest()))
    node.attributes.mkinst = origin
    internals.sign_with(node, _signature)
    # A source that only moved keeps its time stamp, for builds that decide by time.
    env.Precious(node)
    env.NoCache(node)
    return node


def _sources(env: Any, files: list[Any], folder: Any) -> list[Any]:
    from scons_inst.aips import sources
    from scons_inst.aips.reader import NAMESPACE, read_all

    namespace = env.subst("$INST_NAMESPACE")
    if not NAMESPACE.fullmatch(namespace):
        raise InstError(f"INST_NAMESPACE is {namespace!r}, which is not the name of a namespace")
    nodes = []
    for templates, file in zip(files, read_all([_contents(each) for each in files]), strict=True):
        place = env.Dir(folder) if folder else templates.dir.Dir(f"./{templates.name}.inst")
        seen_from_place = os.path.relpath(templates.srcnode().abspath, place.abspath)
        made = []
        for entry in file.entries:
            text = sources.source_text(entry, file.path, seen_from_place, namespace, line_directives=True)
            origin = Origin(templates.srcnode(), entry, namespace, text)
            node = place.File(f"./{entry.name}{sources.SUFFIX}")
            if folder and os.path.lexists(node.abspath) and sources.origin_of(Path(node.abspath)) is None:
                raise InstError(f"{file.path}:{entry.number}: {node.path} exists and was not generated; move it")
            made.append(_source_node(env, node, origin))
        if not folder:
            # This takes what removed entries left behind. A folder that the user named may hold other files.
            env.Clean([place.dir, *made[:1]], place)
        nodes += made
    return nodes


def _mkinst(env: Any, source: Any, folder: Any = None, **overrides: Any) -> list[Any]:
    env = env.Override(overrides)
    try:
        return _sources(env, env.arg2nodes(source, env.fs.File), folder)
    except InstError as error:
        raise SCons.Errors.UserError(f"Mkinst: {error}") from None


def install(env: Any) -> None:
    env.SetDefault(MKINSTCOMSTR="mkinst $TARGET")
    env.AddMethod(_mkinst, "Mkinst")
