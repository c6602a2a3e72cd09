"""The setting in which an instance was asked for: flags, macros and includes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from scons_inst.cxx import macros
from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.outline import Outline, merged
from scons_inst.cxx.words import identifiers
from scons_inst.engine import state
from scons_inst.engine.compiler import Compilation, Compiler
from scons_inst.engine.facts import Facts
from scons_inst.engine.host import Source
from scons_inst.engine.includes import Includes
from scons_inst.engine.prelude import Line, Prelude, joined, prelude_of
from scons_inst.lazy import lazy
from scons_inst.render import render
from scons_inst.toolchain.command import CompileCommand

if TYPE_CHECKING:
    from scons_inst.engine.unit import Unit

_LIGHT_HEADERS, _BYTES_OF_A_STANDARD_HEADER = 100_000, 300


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

    @lazy
    def _by_name(self) -> dict[str, Sequence[Declaration]]:
        return merged(outline.by_name for outline in self.headers.values())

    @lazy
    def is_light(self) -> bool:
        """Whether parsing its headers again costs little."""
        size = sum(outline.size for outline in self.headers.values())
        return size + _BYTES_OF_A_STANDARD_HEADER * len(self.standard_headers) < _LIGHT_HEADERS

    @lazy
    def renamed(self) -> dict[str, str]:
        """For `#define A B` where A is declared, A under the key B."""
        return {new: old for o in self.headers.values() for old, new in o.renamings if old in self._by_name}

    @lazy
    def _macros(self) -> dict[str, Sequence[str]]:
        return merged(outline.macros for outline in [*self.headers.values(), *self.code.values()])

    def expansions(self, call: Declaration, more: Mapping[str, Outline]) -> list[Outline]:
        """What a macro call may stand for. `more` are files besides its own that can define macros."""

        def directives(name: str) -> Sequence[str]:
            may_be_a_macro = name not in self._macros and name[0].isupper()
            added = (
                [text for outline in more.values() for text in outline.macros.get(name, ())] if may_be_a_macro else []
            )
            return added or self._macros.get(name, ())

        key = (call.name, call.arguments, call.scope, *directives(call.name))
        if key not in self.includes.expansions:
            self.includes.expansions[key] = macros.expansions(call, cache(directives))
        return self.includes.expansions[key]

    def with_expansions(self, outline: Outline, more: Mapping[str, Outline]) -> list[Outline]:
        """The file, and what the macros that it calls write."""
        return [outline, *(each for call in outline.macro_calls for each in self.expansions(call, more))]

    @lazy
    def file_local_things(self) -> list[tuple[str, Outline]]:
        """The headers, and what their macro calls write, that give each source something of its own."""
        # Most calls, such as those that open a namespace, are the same in every header.
        calls = {
            (call.name, call.arguments, call.scope): (path, call)
            for path, header in reversed(self.headers.items())
            for call in header.macro_calls
        }
        written = [(path, each) for path, call in reversed(calls.values()) for each in self.expansions(call, {})]
        return [(path, each) for path, each in [*self.headers.items(), *written] if state.has_file_local_things(each)]

    @property
    def packs_through_a_macro(self) -> bool:
        """Whether a macro among its includes stands for a pragma that changes the layout of classes."""
        early = " ".join(o.code[: o.includes[-1].directive.offset] for o in self.code.values() if o.includes)
        texts = (text for word in identifiers(early) for text in self._macros.get(word, ()))
        return any("pack" in text and "pragma" in text.lower() for text in texts)

    @property
    def can_be_preceded(self) -> bool:
        """Whether a source means the same after its own includes and some definitions have been read once already."""
        outline = self.code[self.home.path] if isinstance(self.home, Source) else None
        if not outline or not outline.includes or not all(prelude.is_faithful for prelude in self.preludes):
            return False
        is_guarded = all(self.headers[path].guard is not None for path in self.roots if path in self.headers)
        has_pragmas = any(line.text.startswith("#pragma") for line in self.preludes[0].lines)
        early = [
            d
            for d in outline.declarations
            if d.offset < outline.includes[-1].directive.offset and d.kind is not Kind.USING
        ]
        is_awaited = any(
            d.kind is Kind.MACRO_CALL or d.name in header.words for d in early for header in self.headers.values()
        )
        return is_guarded and not has_pragmas and not is_awaited

    def declarations(self, name: str) -> Sequence[Declaration]:
        """In its headers."""
        return self._by_name.get(name, [])

    @property
    def late_macros(self) -> set[str]:
        """Those that a source defines after its includes, where definitions in a header would not see them."""
        early = {line.macro for prelude in self.preludes for line in prelude.lines}
        own = self.code[self.home.path].macros if isinstance(self.home, Source) else {}
        return {name for name in own if name not in early and not any(name in o.macros for o in self.headers.values())}


class Contexts:
    def __init__(self, compiler: Compiler, facts: Facts) -> None:
        self._compiler = compiler
        self._facts = facts
        self._of_sources: dict[Source, Context] = {}
        self._of_units: dict[Unit, Context] = {}
        self._of_headers: dict[object, Context] = {}

    def of_sources(self, sources: Sequence[Source]) -> list[Context]:
        new = [self._unread(source) for source in dict.fromkeys(sources) if source not in self._of_sources]
        self.read(new)
        self._of_sources.update({context.home: context for context in new if isinstance(context.home, Source)})
        return [self._of_sources[source] for source in sources]

    def _unread(self, source: Source) -> Context:
        includes = self._compiler.includes(source.command)
        outline = self._facts.source_outline(source.path)
        code = {source.path: outline} | {path: self._facts.outline(path) for path in source.rescued_with}
        preludes = tuple(prelude_of(outline, path, includes) for path, outline in code.items())
        if source.listed and not source.rescued_with:
            listed = set(map(self._facts.disk.logical, source.listed))
            sure = [line.path for line in preludes[0].lines if line.path and line.is_plain_include]
            first = preludes[0].roots[:1] if not includes.forced else []
            source.is_listed_whole = listed.issuperset(includes.reach([*includes.forced, *first, *sure]))
        return Context(source.command, includes, preludes, code, source)

    def of_unit(self, unit: "Unit") -> Context:
        """For what the definitions in a generated source need in turn."""
        if unit in self._of_units:
            return self._of_units[unit]
        includes = self._compiler.includes(unit.command)
        paths = [*(path for host in unit.hosts for path in (host.path, *host.rescued_with)), *unit.definitions]
        code = {path: self._facts.outline(path) for path in paths}
        own = [prelude_of(outline, path, includes) for path, outline in code.items()]
        count = len(paths) - len(unit.definitions)
        context = Context(
            unit.command, includes, tuple(dict.fromkeys([*unit.switches, *own[:count], *unit.preludes, *own[count:]]))
        )
        context.code, context.home = code, None if unit.is_shrunk else unit
        self._fill(context, [path for path in unit.compiled.files if path not in code])
        self._of_units[unit] = context
        return context

    def of_headers(self, command: CompileCommand, headers: Iterable[str], base: Context | None = None) -> Context:
        """With these headers after those of `base`."""
        preludes = (*(base.preludes if base else ()), Prelude.including(headers))
        if known := self._of_headers.get((command, preludes, base)):
            return known
        context = self._of_headers[command, preludes, base] = Context(
            command, self._compiler.includes(command), preludes
        )
        if base:
            context.code, context.home = base.code, base.home
        self.read([context])
        return context

    def spelt(self, lines: Iterable[Line], command: CompileCommand) -> list[str]:
        return [line.text or self._compiler.include_line(line.path or "", command) for line in lines]

    def read(self, contexts: Sequence[Context]) -> None:
        """Find each one's headers. The compiler is asked only where conditionals leave them in doubt."""
        files = {context: self._surely_read(context) for context in contexts}
        listings = {context: self._listing(context) for context in contexts if files[context] is None}
        self._compiler.run(list(listings.values()))
        for context in contexts:
            read = listings[context].files if context in listings else files[context]
            self._fill(context, read or context.includes.reach([*context.includes.forced, *context.roots]))

    def _surely_read(self, context: Context) -> list[str] | None:
        if not all(prelude.is_certain for prelude in context.preludes):
            return None
        own = {line.macro for prelude in context.preludes for line in prelude.settings if line.macro}
        return context.includes.surely_read([*context.includes.forced, *context.roots], own)

    def _fill(self, context: Context, read: Sequence[str]) -> None:
        context.standard_headers = list(filter(context.includes.is_standard, read))
        context.headers = {path: self._facts.outline(path) for path in read if not context.includes.is_standard(path)}

    def _listing(self, context: Context) -> Compilation:
        text = render("includes.cpp.j2", lines=self.spelt(joined(context.preludes), context.command))
        files = self._read_by_its_source(context)
        return Compilation(context.command, text, context.roots, only_lists_files=True, files=files)

    def _read_by_its_source(self, context: Context) -> list[str]:
        """The files that the source's own compile has listed, if they are just those that its prelude reads."""
        source, [prelude, *others] = context.home, context.preludes
        if not isinstance(source, Source) or not source.is_listed_whole or others or not prelude.is_faithful:
            return []
        outline = context.code[source.path]
        if any(None in outline.blocks_around(include.directive) for include in outline.includes):
            return []
        return [path for path in source.listed if self._facts.disk.logical(path) != source.path]
