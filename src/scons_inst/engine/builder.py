"""From requests to objects: choose definitions, compile, learn from the errors, and compile again."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from scons_inst.binary.module import Module
from scons_inst.cxx.declaration import Kind
from scons_inst.engine.attempts import Attempts
from scons_inst.engine.compiler import Compilation
from scons_inst.engine.guesses import Guesser
from scons_inst.engine.host import Source
from scons_inst.engine.placement import Placement
from scons_inst.engine.request import Company, Fault, Request
from scons_inst.engine.startup import runs_code_at_start
from scons_inst.engine.unit import Unit
from scons_inst.engine.workshop import Style, Workshop
from scons_inst.lazy import lazy
from scons_inst.names.instance import Form, demangled, instance_of, parse
from scons_inst.toolchain import diagnostics

_INCOMPLETE = re.compile(
    r"(?:incomplete|undefined) type [^'‘]*['‘](?:const |struct |class |union )*([\w:]+)|aka [^'‘]*['‘]([\w:]+)"
)
_MOST_ATTEMPTS = 80


class Builder:
    def __init__(self, workshop: Workshop) -> None:
        self._shop = workshop
        self._attempts = Attempts(workshop)
        self.units: list[Unit] = []
        self.requests: list[Request] = []

    @lazy
    def _placement(self) -> Placement:
        shop = self._shop
        guesser = Guesser(shop.facts, shop.locator, shop.homes.is_known_bound) if shop.style.guesses else None
        return Placement(
            shop.facts, shop.contexts, shop.homes, guesser, splits=shop.style.splits, is_pooled=shop.style.is_pooled
        )

    @property
    def failed(self) -> list[Request]:
        return [request for request in self.requests if request.failure]

    def made(self, unit: Unit) -> Module:
        return self._shop.facts.modules(unit.compiled.object, noted=False)[0]

    def build(self, requests: Sequence[Request]) -> None:
        """Afterwards each request is in a compiled unit, or has a failure."""
        self.requests += requests
        loose = list(requests)
        while loose := [request for request in loose if not request.failure]:
            self._choose([request for request in loose if request.definitions is None])
            for request in loose:
                request.group = self._shop.style.group_of(request)
                if not request.failure:
                    self._shop.homes.tie_to_definitions(request)
            if self._shop.style.is_pooled:
                self.are_free(loose)
            units = self._placement.place([request for request in loose if not request.failure], self.units)
            self._shop.compiler.run([self._prepare(unit).compiled for unit in units])
            loose = []
            for unit in units:
                if self._accept(unit):
                    self.units.append(unit)
                else:
                    loose += unit.requests
                    self._give_up_in_the_end(unit)

    def forget_finished(self) -> set[Request]:
        """Leave one request in each unit that nothing will have to join."""
        forgotten: set[Request] = set()
        for unit in self.units:
            outlines = [self._shop.facts.outline(path) for path in unit.definitions]
            is_plain = all(d.is_template and d.kind is not Kind.TYPE for o in outlines for d in o.declarations)
            if is_plain and not (unit.is_shrunk or unit.anchors or runs_code_at_start(self.made(unit))):
                forgotten.update(unit.shrink())
        for request in forgotten:
            # It refers to the request, and cycles are not collected meanwhile.
            del request.spellings
        self.requests = [request for request in self.requests if request not in forgotten]
        vars(self).pop("_placement", None)
        return forgotten

    def are_free(self, requests: Sequence[Request]) -> bool:
        """Whether a pool can serve all of them, as far as is known without compiling. Those that cannot, fail."""
        self._choose([request for request in requests if request.definitions is None and not request.failure])
        for request in requests:
            self._shop.homes.tie_to_definitions(request)
        self._placement.send_home_if_need_be([request for request in requests if not request.failure])
        for request in requests:
            home = request.context.home
            is_own = (
                isinstance(home, Source)
                and request.anchors == {home.object}
                and home.object in self._shop.style.private
            )
            if request.anchors and not is_own and not request.failure:
                request.fail(Fault.UNSURE)
        return not any(request.failure for request in requests)

    @staticmethod
    def _give_up_in_the_end(unit: Unit) -> None:
        for request in unit.requests:
            request.attempts += 1
            if request.attempts > _MOST_ATTEMPTS and not request.failure:
                request.fail(Fault.NO_SPELLING, f"{_MOST_ATTEMPTS} attempts failed, the last in {unit.compiled.source}")

    def _prepare(self, unit: Unit) -> Unit:
        if self._shop.style.is_self_contained and "-fno-implicit-templates" in unit.command.arguments:
            unit.command = unit.command.with_flags("-fimplicit-templates")
        unit.layout = self._shop.style.layouts[max(request.layout for request in unit.requests)]
        self._shop.reserved.guard(unit, self._shop.compiler.toolchain(unit.command).is_clang)
        unit.prepare(self._shop.contexts)
        return unit

    def _choose(self, requests: list[Request]) -> None:
        while requests:
            tied = {}
            for request in requests:
                files = self._attempts.next_candidates(request)
                if files is None:
                    is_unspelt = request.first_complaint and not request.was_accepted
                    request.fail(Fault.NO_SPELLING if is_unspelt else Fault.NO_DEFINITION, request.first_complaint)
                elif not set(files) <= set(
                    self._shop.locator.with_siblings(files[:1], request.instance, request.context)
                ):
                    tied[request] = files
                else:
                    self._attempts.start(request, files[:1])
            self._try_each(tied)
            requests = [request for request in tied if request.definitions is None and not request.failure]

    def _try_each(self, tied: dict[Request, tuple[str, ...]]) -> None:
        """Let the compiler tell which of several files define each instance."""
        trials: dict[Request, list[Request]] = defaultdict(list)
        by_file: dict[str, list[Request]] = defaultdict(list)
        for request, files in tied.items():
            for file in files:
                trial = request.restarted()
                trial.candidates = iter([(file,)])
                trials[request].append(trial)
                by_file[file].append(trial)
        for same in by_file.values():
            Builder(replace(self._shop, style=Style(guesses=False), warn=lambda text: None)).build(same)
        for request, files in tied.items():
            # A file that fails to compile may still be the one that is meant.
            absent = (Fault.NO_DEFINITION, Fault.NO_SPELLING)
            defining = [
                f for f, t in zip(files, trials[request], strict=True) if not t.failure or t.failure.fault not in absent
            ]
            reach = request.context.includes.reach
            innermost = [f for f in defining if not any(other != f and other in reach([f]) for other in defining)]
            request.tried += [file for file in files if file not in defining]
            request.was_accepted |= any(trial.was_accepted for trial in trials[request])
            if len(innermost) > 1:
                request.fail(Fault.RIVALS, files=tuple(innermost))
            elif defining:
                self._attempts.start(request, ((innermost or defining)[0],))

    def _accept(self, unit: Unit) -> bool:
        """Whether the unit is finished. If not, its requests have been changed so that the next attempt differs."""
        if unit.compiled.status:
            self._learn_from_errors(unit)
            return False
        made = self.made(unit)
        undefined = [request for request in unit.requests if not self._is_defined(request, made)]
        for request in undefined:
            request.was_accepted = True
            is_sole_meaning = request.instance.form is Form.VARIABLE or not request.spelling or request.is_by_class
            self._attempts.next_definitions(request) if is_sole_meaning else self._attempts.next_spelling(request, "")
        own = {s for host in unit.hosts for m in self._shop.facts.modules(host.object) for s in m.defined}
        if undefined or self._holds_too_much(unit, made, own):
            return False
        if unit.compiled.is_fresh and unit.compiled.output.strip() and not unit.hosts:
            self._shop.warn(diagnostics.for_user(unit.compiled.output, unit.compiled.source))
        return True

    @staticmethod
    def _is_defined(request: Request, made: Module) -> bool:
        if request.symbols <= made.defined and (request.symbols or request.spelling):
            return True
        if request.spelling and request.instance.is_nameable:
            return False
        # Local symbols and lambdas can be mangled otherwise here, so the test is that nothing like it is undefined.
        left = (parse(symbol) for symbol in made.undefined if instance_of(symbol))
        is_left = any(other and other.signature == request.instance.signature for other in left)
        return not is_left and (not request.instance.is_nameable or request.is_needed_by_one)

    def _holds_too_much(self, unit: Unit, made: Module, own: set[str]) -> bool:
        """Whether the object repeats what must exist once. If so, that has been noted."""
        wanted = {symbol for request in unit.requests for symbol in request.symbols}
        has_learnt = False
        for symbol in self._shop.reserved.copies_in(unit, self._before_inlining(unit, made), own):
            if symbol in unit.guards or symbol not in unit.requests[0].guard_attempts:
                self._retry_guard(unit, symbol, by=int(symbol in unit.guards))
                has_learnt = True
        guessed = any(party.guesses or party.switch for party in unit.parties)
        for symbol in sorted(made.strong - own - wanted if not made.is_lto else ()):
            if guessed and not has_learnt:
                return self._narrow(unit)
            has_learnt |= self._bind_definer(unit, symbol)
        return has_learnt

    def _before_inlining(self, unit: Unit, made: Module) -> Module:
        """An inlined copy of what a `specializations` file reserves would leave no symbol to show for it."""
        levels = [argument for argument in unit.command.arguments if argument.startswith("-O")]
        if not self._shop.reserved.has_names_by_hand or levels[-1:] in ([], ["-O0"]):
            return made
        plain = Compilation(unit.command.with_flags("-O0", "-w"), unit.compiled.text, unit.compiled.roots)
        self._shop.compiler.run([plain])
        return made if plain.status else self._shop.facts.modules(plain.object, noted=False)[0]

    def _bind_definer(self, unit: Unit, symbol: str) -> bool:
        instance = instance_of(symbol) or parse(symbol)
        name = instance.path[-1] if instance else symbol
        files = {path: outline for party in unit.parties for path, outline in party.scene.files.items()}
        definers = [
            p for p, o in files.items() if any(d.is_definition and not d.is_template for d in o.by_name.get(name, ()))
        ]
        reason = f"also defines {demangled(symbol)}, which is not a template"
        return any([self._shop.homes.bind(path, reason) for path in definers or unit.definitions])  # noqa: C419

    @staticmethod
    def _retry_guard(unit: Unit, symbol: str, by: int = 1) -> None:
        count = max(request.guard_attempts.get(symbol, 0) for request in unit.requests) + by
        for request in unit.requests:
            request.guard_attempts[symbol] = count

    def _learn_from_errors(self, unit: Unit) -> None:
        compiled = unit.compiled
        errors = diagnostics.errors_in(compiled.output, compiled.source)
        lines = unit.requests_by_line.keys() | unit.guards_by_line.keys()
        if any(not error.origins & lines and not error.is_in_an_instance for error in errors):
            # The includes themselves are broken, so nothing can be learnt about the lines.
            if not self._narrow(unit):
                self._blame(unit, unit.requests)
            return
        own = {line: error for error in reversed(errors) if error.own_line for line in error.origins & lines}
        for line, error in own.items():
            if line in unit.guards_by_line and unit.switches and "after instantiation" in error.message:
                self._narrow(unit)
            elif line in unit.guards_by_line:
                self._retry_guard(unit, unit.guards_by_line[line])
            for request in unit.requests_by_line.get(line, ()):
                if error.lacks_definition:
                    request.was_accepted = True
                    self._attempts.next_definitions(request)
                else:
                    self._attempts.next_spelling(request, error.message)
        if not own and not self._narrow(unit):
            named = [r for error in errors for line in error.origins for r in unit.requests_by_line.get(line, ())]
            self._blame(unit, list(dict.fromkeys(named)) or unit.requests)

    def _narrow(self, unit: Unit) -> bool:
        """Take away what may have caused a failure that is none of the requests' own. False if nothing is left."""
        if unit.switches:
            for request in unit.requests:
                request.wants_switch, request.has_tried_switch = False, True
            return True
        if any(party.guesses for party in unit.parties):
            for request in unit.requests:
                request.may_guess = False
            return True
        if unit.anchors:
            return False
        is_shared = len({request.context for request in unit.requests}) > 1
        if is_shared or len({request.definitions for request in unit.requests}) > 1:
            for request in unit.requests:
                request.company = Company.SAME_CONTEXT if is_shared else Company.SAME_DEFINITIONS
            return True
        return False

    def _blame(self, unit: Unit, requests: list[Request]) -> None:
        compiled, homes = unit.compiled, self._shop.homes
        scopes = {r.instance.scope for r in requests if r.is_by_class and not self._shop.style.is_plain_only}
        if by_class := [r for r in unit.requests if r.is_by_class and r.instance.scope in scopes]:
            # Some member is invalid for these arguments, so each is tried by itself.
            for request in by_class:
                request.preferred = []
                self._attempts.next_spelling(request, "")
            return
        named = {"".join(groups).rpartition("::")[2] for groups in _INCOMPLETE.findall(compiled.output)}
        for request in requests:
            if homes.complete(request, sorted(named & request.instance.argument_words)):
                continue
            if request.layout + 1 < len(self._shop.style.layouts) and (unit.hosts or self._shop.style.is_plain_only):
                request.layout += 1
            elif not request.has_tried_switch:
                request.wants_switch = request.has_tried_switch = True
            elif not homes.send_home(request, "it needs what only the asking source declares") or request.failure:
                output = diagnostics.for_user(compiled.output, compiled.source)
                request.fail(Fault.DOES_NOT_COMPILE, output, request.definitions or ())
