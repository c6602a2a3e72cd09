"""Which of the user's own objects have a file of definitions in them already."""

from collections.abc import Collection

from scons_inst.binary.module import Kind
from scons_inst.cache.compiles import Compiler, Task
from scons_inst.engine.job import LinkJob, Source
from scons_inst.engine.link_inputs import LinkInputs, Loaded
from scons_inst.engine.owners import Owners
from scons_inst.engine.scanner import Scanner


class Holders:
    def __init__(
        self, job: LinkJob, inputs: LinkInputs, loaded: Loaded, compiler: Compiler, owners: Owners, scanner: Scanner
    ) -> None:
        self._inputs = inputs
        self._loaded = loaded
        self._compiler = compiler
        self._owners = owners
        self._scanner = scanner
        members = inputs.objects
        self.sources = [s for s in dict.fromkeys(job.all_sources) if s not in members or members[s] in loaded]
        """Those whose code is in the link: all but the archive members that nothing pulls in."""

    def links(self, symbol: str) -> bool:
        """Whether the link takes a definition of it from the user."""
        return any(module in self._loaded or module.kind is Kind.SHARED for module in self._inputs.definers(symbol))

    def reads(self, source: Source, path: str) -> Task[bool]:
        if source.path == path or path in source.rescued_with:
            return True
        includes = self._compiler.includes(source.command)
        if path not in includes.possible((*includes.forced, source.path)):
            return False
        return path in (yield from self._scanner.own(self._owners.of(source)))

    def _defines(self, source: Source, macros: Collection[str]) -> Task[bool]:
        _, scan = yield from self._scanner.as_compiled(self._owners.of(source))
        return scan.after.ever_turns_on(macros)

    def readers(self, path: str, switches: Collection[str] = ()) -> Task[list[Source]]:
        """Those that were rescued with it too. With `switches`, those that read the section which these open."""
        found = []
        for source in self.sources:
            if (yield from self.reads(source, path)) and (not switches or (yield from self._defines(source, switches))):
                found.append(source)
        return found
