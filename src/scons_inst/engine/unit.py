"""One generated source."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scons_inst.cxx.declaration import Declaration
from scons_inst.cxx.outline import Outline
from scons_inst.engine import state
from scons_inst.engine.compiler import Compilation
from scons_inst.engine.context import Context, Contexts
from scons_inst.engine.effects import Effects
from scons_inst.engine.host import Source
from scons_inst.engine.prelude import Line, Prelude, joined
from scons_inst.engine.request import Request
from scons_inst.engine.scene import Scene
from scons_inst.engine.stage import Stage
from scons_inst.engine.switches import Switch
from scons_inst.lazy import lazy
from scons_inst.names.instance import Instance
from scons_inst.names.spelling import Spelling, helpers_for
from scons_inst.render import render
from scons_inst.toolchain.command import CompileCommand


class Guard(NamedTuple):
    keyword: str
    spelling: Spelling

    @property
    def line(self) -> str:
        return f"{self.keyword} {self.spelling.declaration};"


@dataclass(eq=False)
class Party:
    """Requests from one context whose definitions may be read together."""

    context: Context
    requests: list[Request]
    definitions: list[str]
    guesses: list[str]
    scene: Scene
    switch: Switch | None = None
    restored: Sequence[Line] = ()
    """Macros to set again for the definitions."""

    @lazy
    def started(self) -> dict[str, list[Declaration]]:
        """The variables in its files of definitions whose initialisers may have an effect."""
        effects = Effects(self.scene.names, is_strict=True)
        found = {path: list(filter(effects.of, state.template_data(o))) for path, o in self.scene.added.items()}
        return {path: data for path, data in found.items() if data}


@dataclass(eq=False)
class Unit:
    command: CompileCommand
    hosts: list[Source] = field(default_factory=list)
    """The user's sources that it includes, and whose objects it replaces."""
    parties: list[Party] = field(default_factory=list)
    stage: Stage = field(default_factory=Stage)
    definitions: list[str] = field(default_factory=list)
    """The files included after the preludes, in order."""
    guards: dict[str, Guard] = field(default_factory=dict)
    """For symbols that are defined elsewhere, the declarations that keep them from being generated here."""
    layout: "Callable[[Unit], list[Line]] | None" = None
    """Gives the includes in another order than the usual."""
    is_shrunk: bool = False
    head: list[str] = field(default_factory=list)
    """The lines before the instances."""
    compilation: Compilation | None = None
    requests_by_line: dict[int, list[Request]] = field(default_factory=dict)
    guards_by_line: dict[int, str] = field(default_factory=dict)

    @property
    def requests(self) -> list[Request]:
        return [request for party in self.parties for request in party.requests]

    @property
    def anchors(self) -> set[str]:
        return set().union(*(request.anchors for request in self.requests))

    @property
    def preludes(self) -> list[Prelude]:
        outside = [party.context for party in self.parties if party.context.home not in self.hosts]
        preludes = (prelude for context in outside for prelude in context.preludes)
        return list(dict.fromkeys(prelude for prelude in preludes if prelude.source not in self.definitions))

    @property
    def switches(self) -> list[Prelude]:
        return list(dict.fromkeys(party.switch.prelude for party in self.parties if party.switch))

    @property
    def late_guards(self) -> list[str]:
        """Those that follow the definitions."""
        return [guard.line for _, guard in sorted(self.guards.items()) if guard.keyword != "template <>"]

    @property
    def compiled(self) -> Compilation:
        assert self.compilation
        return self.compilation

    @lazy
    def _callers(self) -> dict[str, list[Request]]:
        callers = defaultdict(list)
        for party in self.parties:
            for request in party.requests:
                outlines = [party.scene.files[path] for path in request.definitions or () if path in party.scene.files]
                bodies = [d.body_words for o in outlines for d in o.by_name.get(request.instance.path[-1], ())]
                for word in frozenset[str]().union(*bodies):
                    callers[word].append(request)
        return callers

    def likely_caller(self, callee: Instance | str) -> Request:
        """The request whose definition names the callee, and has most template arguments in common with it."""
        path, words = ((callee,), frozenset[str]()) if isinstance(callee, str) else (callee.path, callee.argument_words)
        callers = next((self._callers[name] for name in reversed(path) if name in self._callers), self.requests)
        return max(callers[:50], key=lambda request: len(request.instance.argument_words & words))

    @property
    def listed_requests(self) -> list[Request]:
        """Those with a line of their own. A line for a whole class rules out lines for its members."""
        whole = {request.instance.scope for request in self.requests if request.is_by_class}
        return [
            r for r in self.requests if r.is_by_class or r.instance.scope not in whole or r.instance.has_own_arguments
        ]

    @lazy
    def added(self) -> dict[str, Outline]:
        """The definitions and all that comes with them. Only for a finished unit."""
        return {path: outline for party in self.parties for path, outline in party.scene.added.items()}

    def shrink(self) -> list[Request]:
        """Drop what only placing and compiling needed. Returns the requests that it no longer has."""
        first, *others = self.requests
        self.added = self.added
        scene = self.parties[0].scene
        self.parties = [replace(party, requests=[], guesses=[], scene=scene) for party in self.parties]
        self.parties[0].requests, self.is_shrunk = [first], True
        self.stage, self.head, self.requests_by_line, self.compiled.text = Stage(), [], {}, ""
        return others

    def include_lines(self) -> list[Line]:
        return self.layout(self) if self.layout else self.usual_includes()

    def usual_includes(self) -> list[Line]:
        """Where it can, a lone host comes last, as if its headers had held the definitions."""
        context, *others = dict.fromkeys(party.context for party in self.parties)
        is_alone = not others and [context.home] == self.hosts and len(context.preludes) == len(context.code)
        if not is_alone or not context.can_be_preceded:
            return self.hosts_first()
        [host] = self.hosts
        added = [*host.rescued_with, *self.definitions, host.path]
        return [*joined([*self.switches, context.preludes[0]]), *(Line("", path) for path in added)]

    def hosts_first(self) -> list[Line]:
        hosted = [path for host in self.hosts for path in (host.path, *host.rescued_with)]
        lines = [*joined(self.switches), *(Line("", path) for path in hosted)]
        late_macros = {name for party in self.parties for name in party.context.late_macros if self.hosts}
        used = {name for name in late_macros if any(name in party.scene.words for party in self.parties)}
        lines += [Line(f"#undef {name}") for name in sorted(used)]
        seen = {path for party in self.parties if party.context.home in self.hosts for path in party.context.headers}
        lines += [line for line in joined(self.preludes) if line.path not in seen and line.path not in hosted]
        restored = dict.fromkeys(tuple(party.restored) for party in self.parties)
        return [*lines, *(line for each in restored for line in each), *(Line("", path) for path in self.definitions)]

    def prepare(self, contexts: Contexts) -> Compilation:
        spelt = sorted(((r.spelling.line, r) for r in self.listed_requests if r.spelling), key=lambda pair: pair[0])
        guards = sorted((symbol, guard.line) for symbol, guard in self.guards.items())
        includes = self.include_lines()
        self.head = head = contexts.spelt(includes, self.command)
        # Merely naming a constant after its template's definition would instantiate it.
        early = [line for _, line in guards if line.startswith("template <>")]
        at = next((number for number, line in enumerate(includes) if line.path in self.definitions), len(head))
        head[at:at] = early
        lines = [*self.late_guards, *dict.fromkeys(line for line, _ in spelt)]
        reasons = sorted({ascii(request.reason_to_host)[1:-1] for request in self.requests if request.reason_to_host})
        text = render("unit.cpp.j2", includes=head, reasons=reasons, lines=lines, **helpers_for(lines))
        numbers = {line: number for number, line in enumerate(text.split("\n"), 1)}
        self.guards_by_line = {numbers[line]: symbol for symbol, line in guards}
        self.requests_by_line = {}
        for line, request in spelt:
            self.requests_by_line.setdefault(numbers[line], []).append(request)
        self.compilation = Compilation(self.command, text, [line.path for line in includes if line.path])
        return self.compilation
