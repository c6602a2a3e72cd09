"""The setting in which an instance was asked for: flags, macros and includes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from scons_inst.engine.command import CompileCommand
from scons_inst.engine.compiler import Compilation, Compiler
from scons_inst.engine.facts import Facts
from scons_inst.engine.host import Source
from scons_inst.engine.includes import Includes
from scons_inst.engine.prelude import Line, Prelude, joined, prelude_of
from scons_inst.render import render
from scons_inst.source.outline import Outline

if TYPE_CHECKING:
    from scons_inst.engine.unit import Unit


@dataclass(eq=False)
class Context:
    command: CompileCommand
    includes: Includes
    preludes: tuple[Prelude, ...]
    code: dict[str, Outline] = field(default_factory=dict)
    """The files whose own code asked, and which the preludes leave out."""
    home: "Source | Unit | None" = None
    """Where that code is compiled. None if it cannot be compiled again, as for a prebuilt archive."""
    headers: dict[str, Outline] = field(default_factory=dict)
    """All that the preludes read, in order, standard headers aside."""
    standard_headers: list[str] = field(default_factory=list)

    @property
    def roots(self) -> list[str]:
        return [path for prelude in self.preludes for path in prelude.roots]


class Contexts:
    def __init__(self, compiler: Compiler, facts: Facts) -> None:
        self._compiler = compiler
        self._facts = facts
        self._of_sources: dict[Source, Context] = {}

    def of_sources(self, sources: Sequence[Source]) -> list[Context]:
        new = [self._unread(source) for source in dict.fromkeys(sources) if source not in self._of_sources]
        self.read(new)
        self._of_sources.update({context.home: context for context in new if isinstance(context.home, Source)})
        return [self._of_sources[source] for source in sources]

    def _unread(self, source: Source) -> Context:
        includes = self._compiler.includes(source.command)
        outline = self._facts.source_outline(source.path)
        prelude = prelude_of(outline, source.path, includes)
        return Context(source.command, includes, (prelude,), {source.path: outline}, source)

    def of_unit(self, unit: "Unit") -> Context:
        """For what the definitions in a generated source need in turn. Call `read` on it."""
        includes = self._compiler.includes(unit.command)
        code = {path: self._facts.outline(path) for path in [*(host.path for host in unit.hosts), *unit.definitions]}
        preludes = [*unit.preludes, *(prelude_of(outline, path, includes) for path, outline in code.items())]
        return Context(unit.command, includes, tuple(dict.fromkeys(preludes)), code, unit)

    def of_headers(self, command: CompileCommand, headers: Iterable[str], base: Context | None = None) -> Context:
        """With these headers after those of `base`."""
        preludes = (*(base.preludes if base else ()), Prelude.including(headers))
        context = Context(command, self._compiler.includes(command), preludes)
        if base:
            context.code, context.home = base.code, base.home
        self.read([context])
        return context

    def spelt(self, lines: Iterable[Line], command: CompileCommand) -> list[str]:
        return [line.text or self._compiler.include_line(line.path or "", command) for line in lines]

    def read(self, contexts: Sequence[Context]) -> None:
        """Find each one's headers. The compiler is asked only where conditionals leave them in doubt."""
        files = {c: c.includes.reach([*c.includes.forced, *c.roots]) for c in contexts}
        listings = {
            context: self._listing(context)
            for context in contexts
            if not all(prelude.is_certain for prelude in context.preludes)
            or not context.includes.is_certain(files[context])
        }
        self._compiler.run(list(listings.values()))
        for context in contexts:
            read = (listings[context].files if context in listings else None) or files[context]
            context.standard_headers = list(filter(context.includes.is_standard, read))
            context.headers = {p: self._facts.outline(p) for p in read if not context.includes.is_standard(p)}

    def _listing(self, context: Context) -> Compilation:
        text = render("includes.cpp.j2", lines=self.spelt(joined(context.preludes), context.command))
        return Compilation(context.command, text, context.roots, only_lists_files=True)
