"""All that depends on the internals of SCons: how the engine runs inside its scheduler, and the nodes that it changes.

A gate is an order-only prerequisite of a link. Whenever SCons asks for its children, it lets the engine run until
that waits for something: an input, a generated header, or a batch of compiles. Those become its children, so SCons
runs them within its own -j limit. The engine has a thread only to keep its place; it never runs beside a scan.
"""

import contextlib
import functools
import gc
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import SCons.Action
import SCons.Builder
import SCons.Defaults
import SCons.Environment
import SCons.Errors
import SCons.Executor
import SCons.Node
import SCons.Node.Alias
import SCons.Node.FS
import SCons.SConsign

from scons_inst.errors import InstError

_current = threading.local()
_NOTHING = SCons.Builder.Builder(action=SCons.Action.Action(lambda target, source, env: 0, None), is_explicit=False)


def is_finished(node: Any) -> bool:
    return bool(node.get_state() in (SCons.Node.up_to_date, SCons.Node.executed))


def _give_builder(node: Any, env: Any) -> None:
    node.builder_set(_NOTHING)
    node.env_set(env)
    node.set_executor(SCons.Executor.Executor(_NOTHING.action, env, [], [node], []))


class _Step(SCons.Node.Alias.Alias):  # type: ignore[misc]
    """A node that has no file and no stored signature."""

    def __init__(self, name: str, env: Any) -> None:
        super().__init__(name)
        self.error: Exception | None = None
        _give_builder(self, env)

    def make_ready(self) -> None:
        pass

    def prepare(self) -> None:
        pass

    def get_csig(self) -> str:
        return ""

    def built(self) -> None:
        pass

    def visited(self) -> None:
        pass


class _JobNode(_Step):
    def __init__(self, name: str, env: Any, job: Callable[[], object]) -> None:
        super().__init__(name, env)
        self._job = job

    def scan(self) -> None:
        pass

    def is_up_to_date(self) -> bool:
        return False

    def build(self, **kw: Any) -> None:
        try:
            self._job()
        except Exception as error:
            self.error = error


class Gate(_Step):
    def __init__(self, subject: Any, env: Any, work: Callable[[], None]) -> None:
        """`work` may call `wait_for` and `run_jobs`. Its InstError fails the build in the name of `subject`."""
        super().__init__(f"instances for {subject}", env)
        self._subject = subject
        self._work = work
        self._awaited: list[Any] = []
        self._is_started = self._is_done = self._is_running = False
        self._go, self._paused = threading.Semaphore(0), threading.Semaphore(0)

    def _run(self) -> None:
        _current.gate = self
        try:
            self._work()
        except Exception as error:
            self.error = error
        self._awaited, self._is_done = [], True
        self._paused.release()

    def _pause(self, nodes: list[Any]) -> None:
        self._awaited = nodes
        self._paused.release()
        self._go.acquire()

    def scan(self) -> None:
        # Only the scheduler's own visit may start the work. It marks the node as pending first.
        while self.get_state() == SCons.Node.pending and not (self._is_done or self._is_running):
            if hasattr(_current, "gate") or not all(map(is_finished, self._awaited)):
                break
            self._is_running = True
            # The engine makes many objects and few cycles, so the collector would only walk them again and again.
            was_collecting = gc.isenabled()
            gc.disable()
            if self._is_started:
                self._go.release()
            else:
                self._is_started = True
                threading.Thread(target=self._run, daemon=True).start()
            self._paused.acquire()
            self._is_running = False
            if was_collecting:
                gc.enable()
        self.implicit, self.implicit_set = list(self._awaited), set(self._awaited)
        self._children_reset()

    def is_up_to_date(self) -> bool:
        return self.error is None

    def build(self, **kw: Any) -> None:
        if isinstance(self.error, InstError | OSError):
            raise SCons.Errors.BuildError(self._subject, str(self.error))
        if self.error:
            raise self.error


def wait_for(nodes: Iterable[Any]) -> None:
    """Return when SCons has built the nodes. Outside a gate nothing can be waited for."""
    gate = getattr(_current, "gate", None)
    if gate and (unfinished := [node for node in dict.fromkeys(nodes) if not is_finished(node)]):
        gate._pause(unfinished)


def run_jobs(jobs: Sequence[Callable[[], object]]) -> None:
    gate = getattr(_current, "gate", None)
    if not gate:
        for job in jobs:
            job()
        return
    nodes = [_JobNode(gate.name, gate.env, job) for job in jobs]
    wait_for(nodes)
    for node in nodes:
        if node.error:
            raise node.error


def explicit_dependencies(node: Any) -> list[str]:
    """The signatures of what `Depends` gives it. They may stand for flags that its command does not show."""
    return [str(each.get_csig()) for each in node.depends or () if hasattr(each, "get_csig")]


def children_so_far(node: Any) -> list[Any]:
    """Its children and prerequisites, gates aside. SCons will scan it again if a child is still to be generated."""
    was_scanned = node.implicit is not None
    children = [n for n in [*node.children(), *(node.prerequisites or ())] if not isinstance(n, Gate)]
    if not was_scanned and any(child.has_builder() and not is_finished(child) for child in children):
        node.implicit = None
        node._children_reset()
    return children


class _Made(SCons.Node.FS.File):  # type: ignore[misc]
    """A file that the engine has written. As a target, it is safe from the cleaning of variant folders."""

    __slots__ = ()

    def is_up_to_date(self) -> bool:
        return True

    def get_csig(self) -> str:
        """The engine has read it already."""
        if digest := self.attributes.inst_digest:
            self.get_ninfo().csig = digest
        return str(super().get_csig())


def made_file(path: str, env: Any, *, is_shared: bool = False, digest: str = "") -> Any:
    node = env.fs.File(path, env.fs.Top)
    if not isinstance(node, _Made):
        node.__class__ = _Made
        _give_builder(node, env)
        node.set_nocache()
        node.set_precious()
        node.attributes.shared = is_shared
        node.attributes.inst_digest = digest
        node.clear_memoized_values()
    return node


def set_sources(link: Any, sources: list[Any], overrides: dict[str, Any]) -> None:
    executor = link.get_executor()
    executor.batches[0].sources[:] = sources
    executor.overridelist = [*executor.overridelist, overrides]
    executor.cleanup()
    # SCons makes the whole list anew for each of its items, and a link may now have twice as many.
    executor.get_lvars()["SOURCES"] = SCons.Executor.TSList(functools.cache(executor._get_sources))
    for target in executor.get_all_targets():
        target.sources, target.sources_set = list(sources), set(sources)
        target.clear_memoized_values()
        target.del_binfo()


def stop_ignoring(link: Any, children: Iterable[Any]) -> None:
    for child in children:
        link.ignore.remove(child)
        link.ignore_set.discard(child)
    link.get_executor().cleanup()
    link._children_reset()
    link.del_binfo()


def is_unvisited(node: Any) -> bool:
    """Whether no target has asked for it so far."""
    return bool(node.get_state() == SCons.Node.no_state)


def action_signature(node: Any) -> str:
    """Of a node that has been built or found up to date."""
    stored = getattr(node.get_stored_info().binfo, "bactsig", "")
    # A dry run stores nothing, and SCons lets go of the executor all the same.
    return str(stored or (getattr(node.get_binfo(), "bactsig", "") if node.get_executor() else ""))


def entries(folder: Any) -> dict[str, Any]:
    """The nodes that SCons knows in a folder. Asking for one by its name would create it."""
    return {name: node for name, node in folder.entries.items() if name not in (".", "..")}


def entry(folder: Any, name: str) -> Any:
    return folder.entries.get(name)


@contextlib.contextmanager
def declared_in(node: Any, folder: Any) -> Iterator[None]:
    """Relative include paths depend on the folder of a node's SConscript, which SCons forgets once it is built."""
    before, node.cwd = node.cwd, folder
    try:
        yield
    finally:
        node.cwd = before


def forget_state(node: Any) -> None:
    """Of a file that has been written since SCons looked at it."""
    node.srcnode().clear_memoized_values()
    node.clear_memoized_values()


def call_for_every_environment(function: Callable[[Any], None]) -> None:
    initialise = SCons.Environment.Base.__init__

    def initialise_and_call(env: Any, *given: Any, **named: Any) -> None:
        initialise(env, *given, **named)
        function(env)

    SCons.Environment.Base.__init__ = initialise_and_call


class _Signed(SCons.Node.FS.File):  # type: ignore[misc]
    __slots__ = ()

    def get_csig(self) -> str:
        signature: str = self.attributes.inst_signer(self.get_contents())
        self.get_ninfo().csig = signature
        return signature


def sign_with(node: Any, signer: Callable[[bytes], str]) -> None:
    """Give a file a signature other than that of all its bytes."""
    node.attributes.inst_signer = signer
    node.__class__ = _Signed


def command_text(node: Any) -> str | None:
    """The shell command that builds the node, unexpanded."""
    return command_of(node.builder) if node.has_builder() else None


def command_of(builder: Any) -> str | None:
    text = getattr(builder.action, "cmd_list", None)
    return text if isinstance(text, str) else None


def compile_variable(node: Any) -> str | None:
    """Such as $CXXCOM, if one of the stock builders makes the node from one C or C++ source."""
    if not node.has_builder() or len(node.sources) != 1 or not hasattr(node.sources[0], "name"):
        return None
    actions = getattr(node.builder.action, "generator", None)
    action = actions.get(node.sources[0].get_suffix()) if isinstance(actions, Mapping) else None
    defaults = SCons.Defaults
    stock = [(defaults.CXXAction, "$CXXCOM"), (defaults.ShCXXAction, "$SHCXXCOM")]
    stock += [(defaults.CAction, "$CCCOM"), (defaults.ShCAction, "$SHCCCOM")]
    variable = next((variable for each, variable in stock if each is action), None)
    return variable if type(node.disambiguate()) is SCons.Node.FS.File else None


def actions_around(node: Any) -> tuple[list[Any], list[Any]]:
    """Its pre-actions and post-actions. The lists take in those that are added later, and outlive its executor."""
    executor = node.get_executor()
    # SCons lets go of it once the node is built.
    return (executor.pre_actions, executor.post_actions) if executor else ([], [])


class _AlreadyRun:
    """Keeps an action's place in its target's signature."""

    def __init__(self, action: Any) -> None:
        self._action = action

    def __getattr__(self, name: str) -> Any:
        return getattr(self._action, name)

    def __call__(self, *given: Any, **named: Any) -> int:
        return 0


def run_pre_actions_now(node: Any) -> bool:
    """Instead of just before its own action. False if it has none left. Raises InstError."""
    executor = node.get_executor()
    left = [action for action in executor.pre_actions if not isinstance(action, _AlreadyRun)]
    for action in left:
        if action([node], list(node.sources), executor.get_build_env()):
            raise InstError(f"inst: a pre-action of {node} failed")
    executor.pre_actions[:] = map(_AlreadyRun, executor.pre_actions)
    return bool(left)


def signature_folder() -> str:
    """That of .sconsign, from the top folder."""
    return os.path.dirname(SCons.SConsign.DB_Name or "")


def is_a_new_compilation_database(node: Any) -> bool:
    if not isinstance(node, SCons.Node.FS.File) or not node.has_builder() or node.get_state() != SCons.Node.executed:
        return False
    return getattr(getattr(node.builder.action, "execfunction", None), "__module__", "") == "SCons.Tool.compilation_db"


class _WithoutGenerated(SCons.Builder.DictEmitter):  # type: ignore[misc]
    def __call__(self, target: list[Any], source: list[Any], env: Any) -> Any:
        is_found = source and not source[0].has_builder()
        if is_found and ".inst/" in source[0].get_abspath().removeprefix(env.fs.Top.get_abspath()):
            return [], []
        return super().__call__(target, source, env)


def ignore_generated_sources(object_builder: Any) -> None:
    """A project that collects its sources by walking its tree finds the tool's among them."""
    builder = getattr(object_builder, "builder", object_builder)
    if type(builder.emitter) is SCons.Builder.DictEmitter:
        builder.emitter = _WithoutGenerated(builder.emitter)


def leaves(action: Any) -> list[Any]:
    """The commands and functions in an action. A command is given as its text, which is not yet expanded."""
    if isinstance(action, SCons.Action.ListAction):
        return [leaf for each in action.list for leaf in leaves(each)]
    return [action.cmd_list if isinstance(action, SCons.Action.CommandAction) else action]


def unlisted_file(path: str, env: Any) -> Any:
    """A node for a Python action to work on, which is no part of the build."""
    return SCons.Node.FS.FS(env.fs.Top.get_abspath()).File(path)


class WatchedObject(SCons.Node.FS.File):  # type: ignore[misc]
    """An object whose compile the tool has a hand in. Its signature stays as it was."""

    __slots__ = ()

    @classmethod
    def adopt(cls, node: Any) -> None:
        node.attributes.inst_cwd = node.cwd
        node.__class__ = cls

    def build_through(self, spawn: Callable[..., int], options: dict[str, Any]) -> None:
        """Build as SCons would, with this in the place of SPAWN unless the project has its own."""
        executor = self.get_executor()
        overrides = executor.overridelist
        if self.has_stock_spawn:
            executor.overridelist = [*overrides, {"SPAWN": spawn}]
        executor.cleanup()
        try:
            super().build(**options)
        finally:
            executor.overridelist = overrides
            executor.cleanup()

    def set_mark(self, text: str, *, is_set: bool) -> None:
        """A dependency that is stored with the object's signature, so that to lose it makes the object out of date."""
        marks = [node for node in self.depends if getattr(node, "value", None) == text]
        if bool(marks) == is_set:
            return
        if is_set:
            mark = self.env.Value(text)
            mark.get_csig()
            self.add_dependency([mark])
        else:
            self.depends.remove(marks[0])
            self.depends_set.discard(marks[0])
        self._children_reset()
        self.del_binfo()

    @property
    def has_stock_spawn(self) -> bool:
        return getattr(self.get_executor().get_build_env()["SPAWN"], "__module__", "") == "SCons.Platform.posix"

    @property
    def action_now(self) -> str:
        return str(self.get_binfo().bactsig)

    @property
    def has_an_edited_source(self) -> bool:
        signatures = getattr(self.get_stored_info().binfo, "bsourcesigs", None)
        return bool(signatures and getattr(signatures[0], "csig", None) != self.sources[0].get_csig())

    def changed_children(self, name_of: Callable[[str], str]) -> tuple[list[Any], list[Any], list[str]] | None:
        """The files that were edited, those that are new, and the names of those that it has lost.

        None if anything else has changed since it was built.
        """
        stored = self.get_stored_info().binfo
        if not self.exists() or not hasattr(stored, "bimplicit") or not all(map(is_finished, self.children())):
            return None
        names = [*stored.bsources, *stored.bdepends, *stored.bimplicit]
        signatures = [*stored.bsourcesigs, *stored.bdependsigs, *stored.bimplicitsigs]
        then = {name_of(str(name)): getattr(each, "csig", None) for name, each in zip(names, signatures, strict=False)}
        now = {name_of(node.get_abspath()): node for node in self.children() if hasattr(node, "get_abspath")}
        if stored.bactsig != self.action_now or len(now) != len(self.children()):
            return None
        changed = {path: node for path, node in now.items() if then.get(path) != node.get_csig()}
        if len(stored.bdepends) != len(self.depends) or not set(self.depends).isdisjoint(changed.values()):
            return None
        edited = [node for path, node in changed.items() if path in then]
        return edited, [node for node in changed.values() if node not in edited], list(then.keys() - now.keys())
