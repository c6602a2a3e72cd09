"""Sources that do not compile without a definition, because a lambda or a local type is the template's argument.

    main.cpp:5: error: 'int retry(F) [with F = main()::<lambda()>]', declared using local type, is used but ...

There is no link yet, so the source's object itself is compiled in place, from the names in such messages.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scons_inst.binary import trim
from scons_inst.cache.compiles import Compiled, Compiler, Task
from scons_inst.cache.manifest import Manifest, tidy_folder
from scons_inst.cache.reads import Reads
from scons_inst.engine import messages
from scons_inst.engine.attempts import Attempts, Wording
from scons_inst.engine.copies import Copier
from scons_inst.engine.inferred import HeaderFinder
from scons_inst.engine.job import BuildSystem, Search, Source
from scons_inst.engine.locate import Candidates, Context, Locator
from scons_inst.engine.needed_to_compile import NEVER_DEFINED, undefined_templates
from scons_inst.engine.objects import Objects, Purpose
from scons_inst.engine.owners import Owners
from scons_inst.engine.placement import Origins, names_in
from scons_inst.engine.records import Attempt, Missing, Plan, Scan
from scons_inst.engine.retries import Retry
from scons_inst.engine.scanner import Scanner
from scons_inst.errors import InstError
from scons_inst.names.instance import Instance
from scons_inst.render import write_atomically
from scons_inst.toolchain import diagnostics, process
from scons_inst.toolchain.users_compile import QUIET_IN_CLANG

_MOST_COMPILES = 50


@dataclass(frozen=True)
class Rescue:
    status: int
    output: str


def _complaints(output: str, instance: Instance) -> set[tuple[str, ...]]:
    """About templates of its name, each with the file and line of the declaration."""
    found = set()
    for line in output.splitlines():
        if any(each.path == instance.path for each in undefined_templates(line)):
            file, *rest = line.split(":", 2)
            found.add((os.path.basename(file), *rest[:1], *NEVER_DEFINED.findall(line)))
    return found


class _Rescuer:
    def __init__(self, source: Source, search: Search, reads: Reads, compiler: Compiler) -> None:
        self._source, self._reads, self._compiler = source, reads, compiler
        self._locator = Locator(reads, search, [])
        self._headers = HeaderFinder(reads, compiler, self._locator.companions)
        self._copier = Copier(reads, compiler)
        self._scanner = Scanner(reads, compiler, self._copier)
        self._objects = Objects(reads, compiler, self._copier, Purpose.RESCUE)
        self._helped: set[tuple[str, ...]] = set()

    def _compile(self, plan: Plan, scan: Scan) -> Task[Compiled]:
        compilation = self._objects.compilation(plan, scan, {})
        quiet_flags = [flag for flag in compilation.quiet_flags if flag != "-Wno-undefined-internal"]
        return (yield replace(compilation, written_as=self._source.object, quiet_flags=quiet_flags))

    def _defining(
        self, plan: Plan, instance: Instance, files: Candidates, context: Context, output: str
    ) -> Task[list[str]]:
        """Those of the tied files that each take other complaints away, as files with overloads do."""
        settled: dict[str, set[tuple[str, ...]]] = {}
        for file in files:
            trial = replace(plan, extra=(*plan.extra, *self._locator.place((file,), instance, context)))
            compiled = yield from self._compile(trial, (yield from self._scanner.scan(trial)))
            if gone := _complaints(output, instance) - _complaints(compiled.output, instance):
                if rivals := [other for other in settled if settled[other] & gone]:
                    head = f"inst: cannot instantiate {instance.signature} for {self._source.path}"
                    raise InstError("\n".join([head, *messages.rivals(instance, [*rivals, file])]))
                settled[file] = gone
        return list(settled)

    def _with_next_files(self, plan: Plan, output: str, earlier_output: str, context: Context) -> Task[Plan]:
        """An instance that is still undefined with the file that was chosen for it gets the next."""
        attempts = {each.instance.path: each for each in plan.attempts}
        for instance in {each.path: each for each in undefined_templates(output)}.values():
            old = attempts.get(instance.path)
            has_helped = _complaints(earlier_output, instance) - _complaints(output, instance)
            # What a file that helped needs in turn may be in one that did not.
            tried = (*(() if has_helped else old.tried), *old.files) if old else ()
            chosen: Sequence[str] = ()
            while not chosen and (files := self._locator.next_candidates(instance, context, ("", *tried))):
                if set(files) <= set(self._locator.with_siblings(files[:1], instance, context)):
                    chosen = files[:1]
                else:
                    chosen = yield from self._defining(plan, instance, files, context, output)
                    tried = (*tried, *files)
            if not chosen:
                continue
            # Overloads of one name may be in several files, so an earlier file stays if it has been of use.
            kept = list(old.definitions or ()) if old and (has_helped or instance.path in self._helped) else []
            self._helped.update([instance.path] if kept else ())
            placed = [each for file in chosen for each in self._locator.place((file,), instance, context)]
            missing = Missing(instance, frozenset(), (self._source.object,))
            attempts[instance.path] = Attempt(missing, False, (*kept, *placed), tried)
        return replace(plan, attempts=tuple(attempts.values()))

    def run(self, output: str) -> Task[tuple[Plan, Scan, Compiled] | None]:
        owner = Owners(self._reads, self._compiler).of(self._source)
        self._reads.digest(self._source.path)
        plan, last = Plan(owner, reason="it does not compile without the definitions"), None
        scan, earlier_output = (yield from self._scanner.scan(plan)), output
        for _ in range(_MOST_COMPILES):
            context = Context(owner, self._copier.includes(owner), scan)
            revised = yield from self._with_next_files(plan, output, earlier_output, context)
            if revised.definitions == plan.definitions and last and last[2].status and not undefined_templates(output):
                attempts = Attempts(self._locator, context, Wording(), is_clang=False)
                retry = Retry(plan, context, attempts, self._headers, self._reads, [], [])
                revised = retry.after_errors(last[2])
                if revised.failures:
                    break
            elif revised.definitions == plan.definitions:
                break
            plan, scan = revised, (yield from self._scanner.scan(revised))
            self._compiler.step = f"with {', '.join(self._locator.companions.origin(d.path) for d in plan.definitions)}"
            last = plan, scan, (yield from self._compile(plan, scan))
            earlier_output, output = output, last[2].output
        return last


def _sharing_plain_definitions(plan: Plan, scan: Scan, compiled: Compiled, reads: Reads) -> bytes:
    """The object, in which what the definitions define besides templates is weak: other objects may have it too."""
    [module] = reads.modules(compiled.path, noted=False)
    origins, own = Origins(scan, ()), {each.declaration.name for each in plan.owner.text.plain_functions}
    plain = [symbol for symbol in module.strong if origins.file_of(symbol) and own.isdisjoint(names_in(symbol))]
    return trim.with_weak_definitions(compiled.read(), plain) if plain and not module.is_lto else compiled.read()


def rescue(source: Source, search: Search, settings: str, system: BuildSystem, reads: Reads) -> Rescue | None:
    """Compile the source with the definitions that its compiler misses, and note which they are.

    None if none can be found. If it succeeds, it has written the source's object.
    """
    folder = f"{source.object}.inst"
    compiler = Compiler(source.object, folder, system, reads)
    # Asked again, since the user's own run may speak another language, or in another form.
    is_clang = compiler.toolchain(source.command).is_clang
    command = diagnostics.in_plain_form(source.command, is_clang=is_clang)
    # After an error of another kind, Clang does not say what is undefined.
    line = command.line(
        system.real(source.path) or source.path, os.devnull, "-S", *(QUIET_IN_CLANG if is_clang else ())
    )
    output = process.run(line, command.environment).output
    if not undefined_templates(output):
        return None
    [outcome] = compiler.run([_Rescuer(source, search, reads, compiler).run(output)])
    if not outcome or outcome[2].status:
        tidy_folder(folder, (), ())
        if os.path.isdir(folder):
            os.rmdir(folder)
    if not outcome:
        return None
    plan, scan, compiled = outcome
    if not compiled.status:
        write_atomically(source.object, _sharing_plain_definitions(plan, scan, compiled, reads))
        if source.finish:
            source.finish(source.object)
        anchors = {each.path: each.anchor for each in scan.layout.insertions}
        places = {d.path: (d.header, anchors.get(d.path, d.anchor), d.rank, *d.switches) for d in plan.definitions}
        Manifest(folder, settings, [], definitions=places).save(reads)
        tidy_folder(folder, [compiled.source], compiler.used)
    return Rescue(compiled.status, diagnostics.for_user(compiled.output, compiled.source))
