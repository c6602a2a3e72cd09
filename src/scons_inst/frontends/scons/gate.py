"""How the engine runs inside SCons's scheduler. What depends on the internals of nodes is here and in objects.py.

A gate is an order-only prerequisite of a link. Whenever SCons asks for its children, it lets the engine run until
that waits for something: an input, a generated header, or a batch of compiles. Those become its children, so SCons
runs them within its own -j limit. The engine has a thread only to keep its place; it never runs beside a scan.
"""

import gc
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import SCons.Action
import SCons.Builder
import SCons.Errors
import SCons.Executor
import SCons.Node
import SCons.Node.Alias
import SCons.Node.FS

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
    def __init__(self, name: str, env: Any, job: Callable[[], None]) -> None:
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
    def __init__(
        self,
        subject: Any,
        env: Any,
        work: Callable[[], None],
        *,
        holds_up_links: bool = False,
        keeps_objects: bool = False,
    ) -> None:
        """`work` may call `wait_for` and `run_jobs`. Its InstError fails the build in the name of `subject`.

        With `keeps_objects`, the work has little for the collector to free before it ends.
        """
        super().__init__(f"instances for {subject}", env)
        self._subject = subject
        self._work = work
        self.holds_up_links = holds_up_links
        self._keeps_objects = keeps_objects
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
                if self._keeps_objects:
                    # This makes them old at once. Growing old the usual way takes two walks.
                    gc.freeze()
                    gc.unfreeze()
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


def run_jobs(jobs: Sequence[Callable[[], None]]) -> None:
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


def may_wait_for_links() -> bool:
    return not (hasattr(_current, "gate") and _current.gate.holds_up_links)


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


def set_sources(link: Any, sources: list[Any], overrides: dict[str, str]) -> None:
    executor = link.get_executor()
    executor.batches[0].sources[:] = sources
    executor.overridelist = [*executor.overridelist, overrides]
    executor.cleanup()
    for target in executor.get_all_targets():
        target.sources, target.sources_set = list(sources), set(sources)
        target.clear_memoized_values()
        target.del_binfo()


def action_signature(node: Any) -> str:
    """Of a node that has been built or found up to date."""
    return str(getattr(node.get_stored_info().binfo, "bactsig", "") or getattr(node.get_binfo(), "bactsig", ""))
