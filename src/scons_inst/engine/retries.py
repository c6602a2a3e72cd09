"""From a compile that did not give what was wanted to the next plan."""

import logging
import os
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from scons_inst.binary.module import Module
from scons_inst.cache.compiles import Compiled
from scons_inst.cache.reads import Reads
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.preprocessed import MAIN
from scons_inst.cxx.source_text import SourceText
from scons_inst.cxx.words import identifiers
from scons_inst.engine import lower_layers, needed_to_compile, renaming
from scons_inst.engine.attempts import Attempts, with_next_definitions
from scons_inst.engine.copies import INSTANCES
from scons_inst.engine.inferred import HeaderFinder
from scons_inst.engine.locate import Context
from scons_inst.engine.records import END, Attempt, Definitions, Failure, Fault, Plan
from scons_inst.names.instance import Form, instance_of
from scons_inst.names.written import instance_in_message
from scons_inst.render import decode
from scons_inst.toolchain import diagnostics
from scons_inst.toolchain.diagnostics import Error

_SPELLINGS_BEFORE_IN_PLACE = 3
LATEST = 2
_AMBIGUOUS = "ambiguous template specialization"
_QUOTED = re.compile(r"['‘](.*?)['’](?: |$)")
_INCOMPLETE = re.compile(
    r"(?:incomplete|undefined) type [^'‘]*['‘](?:const |struct |class |union )*([\w:]+)|aka [^'‘]*['‘]([\w:]+)"
)
_WITHOUT_LINES = "its definitions do not compile with explicit instantiations"
_log = logging.getLogger(__name__)


def in_place(plan: Plan, reason: str) -> Plan:
    """With no explicit instantiation that it can do without."""
    return replace(plan, reason=plan.reason or reason, is_tried_whole=False) if reason else plan


def with_attempts(plan: Plan, changed: Mapping[int, Attempt | Failure]) -> Plan:
    """`changed` has the new state of some attempts, under the `id` of what they are missing."""
    states = [changed.get(id(attempt.missing), attempt) for attempt in plan.attempts]
    failures = [state for state in states if isinstance(state, Failure) and state.attempt.is_owned]
    attempts = [state for state in states if isinstance(state, Attempt)]
    return replace(plan, attempts=tuple(attempts), failures=(*plan.failures, *failures))


def given_up(plan: Plan, blamed: Collection[Attempt], fault: Fault, detail: str) -> Plan:
    """Nothing is left to compile."""
    failures = [Failure(attempt, plan.owner, fault, detail, attempt.files) for attempt in blamed]
    return replace(plan, attempts=(), extra=(), reason="", failures=(*plan.failures, *failures))


def moved_later(plan: Plan, paths: Collection[str]) -> Plan | None:
    """None if they can go no later."""
    later = {path: plan.lateness.get(path, 0) + 1 for path in paths if plan.lateness.get(path, 0) < LATEST}
    for path in later:
        _log.info("%s: %s does not compile there, so it goes later", plan.owner.name, path)
    return replace(plan, lateness={**plan.lateness, **later}) if later else None


@dataclass(frozen=True)
class Retry:
    """One compile of a plan. Each method gives the plan to compile next."""

    plan: Plan
    context: Context
    attempts: Attempts
    headers: HeaderFinder
    reads: Reads
    guarded: list[str]
    """The symbols of the first lines of INSTANCES."""
    lines: list[str]
    """The explicit instantiations after those."""

    def _logical(self, path: str) -> str:
        return self.reads.disk.logical(path)

    def _attempts_at(self, line: int) -> list[Attempt]:
        number = line - 1 - len(self.guarded)
        if not 0 <= number < len(self.lines):
            return []
        return [each for each in self.plan.spelt if each.spelling and each.spelling.line == self.lines[number]]

    def after_errors(self, compiled: Compiled) -> Plan:
        errors = diagnostics.errors_in(compiled.output, INSTANCES)
        if lacking := self._after_missing_definitions([error for error in errors if not error.own_line]):
            return lacking
        if completed := self._with_more_files(
            needed_to_compile.never_defined(self.attempts.locator, self.context, compiled.output)
        ):
            return completed
        if broken := [error for error in errors if not error.origins and not error.is_in_an_instance]:
            # Nothing can be learnt about the lines while the text before them does not compile.
            return self._after_broken_text(broken, compiled)
        if on_lines := [error for error in errors if error.own_line]:
            return self._after_rejected_lines(on_lines)
        return self._after_broken_instances(errors, compiled)

    def _with_more_files(self, files: Iterable[Definitions]) -> Plan | None:
        """None if it has them all. What has been moved for want of them goes back."""
        known = {each.path for each in self.plan.definitions}
        new = [each for each in dict.fromkeys(files) if each.path not in known]
        for each in new:
            _log.info("%s: its definitions do not compile without %s", self.plan.owner.name, each.path)
        return replace(self.plan, extra=(*self.plan.extra, *new), lateness={}) if new else None

    def cannot_tell_which(self, compiled: Compiled) -> bool:
        """Whether a definition is missing, and the message fits several instances."""
        errors = [each for each in diagnostics.errors_in(compiled.output, INSTANCES) if not each.own_line]
        names = [each.instance.path[-1] for each in self._lacking(errors)]
        return len(set(names)) < len(names)

    def _lacking(self, errors: list[Error]) -> list[Attempt]:
        """With the bodies in place, a line that lacks its definition is reported at the source's use of the instance.

        GCC names the instance in full, and Clang only by its last name.
        """
        names = [name for error in errors if error.lacks_definition for name in _QUOTED.findall(error.message)]
        paths = {instance.path for instance in map(instance_in_message, names) if instance}
        return [each for each in self.plan.spelt if each.instance.path in paths or each.instance.path[-1] in names]

    def _may_drop_a_definition(self, error: Error) -> bool:
        """The compiler skips one whose head it cannot read, and then reports that as missing too."""
        if error.lacks_definition or error.is_in_an_instance:
            return False
        path, scan = self._logical(error.file), self.context.scan
        if path not in scan.after or path in scan.before:
            # The error may stand at a macro that the head uses.
            return True
        text = decode(self.reads.read(path))
        # GCC counts columns as they are displayed.
        return not SourceText(text if self.attempts.is_clang else text.expandtabs()).is_in_a_body(
            error.line, error.column
        )

    def _has_only_other_overloads(self, attempt: Attempt) -> bool:
        """Whether each definition of that name has another number of parameters."""
        named = self.context.scan.after.declarations(attempt.instance.path[-1])
        definitions = [found for _, found in named if found.kind is Kind.FUNCTION and found.is_definition]
        for found in definitions:
            if "..." in "".join(found.arguments) or len(found.parameter_types) == len(attempt.instance.parameters):
                return False
        return bool(definitions)

    def _after_missing_definitions(self, errors: list[Error]) -> Plan | None:
        lacking = self._lacking(errors)
        if lacking and any(map(self._may_drop_a_definition, errors)):
            lacking = list(filter(self._has_only_other_overloads, lacking))
        changed = {id(each.missing): with_next_definitions(each) for each in lacking}
        return with_attempts(self.plan, changed) if changed else None

    def _after_rejected_lines(self, errors: list[Error]) -> Plan:
        changed: dict[int, Attempt | Failure] = {}
        guards = dict(self.plan.guards)
        first_of_line = {error.own_line or 0: error for error in reversed(errors)}
        for line, error in first_of_line.items():
            if line <= len(self.guarded):
                guards[self.guarded[line - 1]] = guards.get(self.guarded[line - 1], 0) + 1
            for attempt in self._attempts_at(line):
                if error.lacks_definition:
                    changed[id(attempt.missing)] = with_next_definitions(attempt)
                else:
                    changed[id(attempt.missing)] = self.attempts.with_next_spelling(attempt, error.message)
        plan = with_attempts(replace(self.plan, guards=guards), changed)
        for line, error in first_of_line.items():
            for attempt in self._attempts_at(line) if _AMBIGUOUS in error.message and not plan.must_stay_beside else ():
                # A member template takes the same parameters, so no declaration can tell the two apart.
                plan = in_place(plan, f"no explicit instantiation names {attempt.missing.name}")
        return self._with_spellings(plan)

    @staticmethod
    def _with_spellings(plan: Plan) -> Plan:
        """Each failed spelling costs a compile, so after a few the owner's own code is left to ask."""
        for attempt in plan.owned:
            if attempt.spelling_number >= _SPELLINGS_BEFORE_IN_PLACE and not plan.must_stay_beside:
                return in_place(plan, f"no explicit instantiation names {attempt.missing.name}")
        return plan

    def _inserted_above(self, files: Iterable[str]) -> list[str]:
        """The inserted files that are among these, or that include one of them."""
        scan = self.context.scan
        above = {path for file in files for path in scan.after.ancestors(self._logical(file))}
        return [insertion.path for insertion in scan.layout.insertions if insertion.path in above]

    def _placed_otherwise(self, errors: list[Error], compiled: Compiled) -> Plan | None:
        """Only what the errors point to is moved, since a file may mean something else in a later place."""
        blamed = self._inserted_above(error.file for error in errors)
        blamed = blamed or self._inserted_above(diagnostics.files_named(compiled.output))
        every = [insertion.path for insertion in self.context.scan.layout.insertions]
        retry = moved_later(self.plan, blamed) or self._without_switches()
        if retry or blamed:
            return retry
        # A using-directive makes names ambiguous with errors that do not name its file.
        texts = [text for text in self.context.scan.after.texts if re.search(r"\busing\s+namespace\b", text.code)]
        return moved_later(self.plan, self._inserted_above(text.path for text in texts)) or moved_later(
            self.plan, every
        )

    def _with_names_apart(self, errors: list[Error]) -> Plan | None:
        after = self.context.scan.after
        inserted = [insertion.path for insertion in self.context.scan.layout.insertions]
        clashes = " ".join(error.message for error in errors if renaming.CLASH.search(error.message))
        renamed = dict(self.plan.renamed)
        for name in sorted(identifiers(clashes)):
            if path := renaming.file_to_rename_in(name, inserted, after):
                _log.info("%s: %s and another file both declare %s, so it is renamed", self.plan.owner.name, path, name)
                renamed[path] = renamed.get(path, frozenset()) | {name}
        return replace(self.plan, renamed=renamed) if renamed != self.plan.renamed else None

    def _without_switches(self) -> Plan | None:
        if not self.context.scan.layout.switches:
            return None
        _log.info("%s does not compile with its headers' switch, so the definitions are inserted", self.plan.owner.name)
        return replace(self.plan, uses_switches=False)

    def _after_broken_text(self, errors: list[Error], compiled: Compiled) -> Plan:
        plan = self.plan
        if apart := self._with_names_apart(errors):
            return apart
        is_in_copy = any(self._logical(error.file) not in self.context.scan.after for error in errors)
        if is_in_copy and not plan.keeps_bodies and not plan.must_stay_beside:
            return in_place(plan, "it does not compile without the bodies of its functions")
        if plan.reason == _WITHOUT_LINES:
            return self._failed(errors, compiled)
        retry = self._placed_otherwise(errors, compiled) or self._completed(errors, compiled)
        if not retry and self.lines and not plan.reason and not plan.must_stay_beside:
            # GCC rejects a defaulted comparison that an explicit instantiation names.
            return in_place(replace(plan, lateness={}, uses_switches=True), _WITHOUT_LINES)
        return retry or self._failed(errors, compiled)

    def _completed(self, errors: list[Error], compiled: Compiled) -> Plan | None:
        locator, named = self.attempts.locator, diagnostics.files_named(compiled.output)
        files = set(map(self._logical, named))
        if exact := self._with_more_files(needed_to_compile.named_by(errors, files, locator, self.context)):
            return exact
        blamed = self._inserted_above(files) if needed_to_compile.lacks_a_name(errors) else []
        upper = [each for each in self.plan.definitions if each.path in blamed]
        return self._with_more_files(lower_layers.unread_below(locator, self.context, upper))

    def _with_complete_types(self, output: str) -> Plan | None:
        """The owner may know an argument only as `struct Texture;`, while the definition needs all of it."""
        after = self.context.scan.after
        named = {"".join(groups).rpartition("::")[2] for groups in _INCOMPLETE.findall(output)}
        new = []
        for attempt in self.plan.attempts:
            for name in sorted(named & attempt.instance.argument_words):
                if not any(found.kind is Kind.TYPE and found.is_definition for _, found in after.declarations(name)):
                    found = self.headers.defining_type(name, attempt.instance.signature, self.context.includes)
                    new += [Definitions(path, MAIN, END) for path in found if len(found) == 1]
        extra = tuple(dict.fromkeys([*self.plan.extra, *new]))
        return replace(self.plan, extra=extra) if extra != self.plan.extra else None

    def _after_broken_instances(self, errors: list[Error], compiled: Compiled) -> Plan:
        plan = self.plan
        named = [attempt for error in errors for line in error.origins for attempt in self._attempts_at(line)]
        if scopes := {attempt.instance.scope for attempt in named if attempt.is_by_class}:
            # Some member is invalid for these arguments, so each is tried by itself.
            by_class = [each for each in plan.owned if each.is_by_class and each.instance.scope in scopes]
            return with_attempts(plan, {id(each.missing): self.attempts.with_next_spelling(each) for each in by_class})
        if completed := self._with_complete_types(compiled.output):
            return completed
        if not plan.reason and not plan.must_stay_beside:
            return in_place(plan, "its instances do not compile by themselves")
        if plan.owner.source and (retry := self._placed_otherwise(errors, compiled)):
            return retry
        return self._completed(errors, compiled) or self._failed(errors, compiled)

    def _failed(self, errors: list[Error], compiled: Compiled) -> Plan:
        plan = self.plan
        output = diagnostics.for_user(diagnostics.for_user(compiled.output, compiled.source), INSTANCES)
        named = [attempt for error in errors for line in error.origins for attempt in self._attempts_at(line)]
        if named and plan.must_stay_beside:
            failures = [Failure(each, plan.owner, Fault.DOES_NOT_COMPILE, output, each.files) for each in named]
            return with_attempts(plan, {id(each.attempt.missing): each for each in failures})
        files = {os.path.basename(error.file) for error in errors}
        words = identifiers(output)

        def likeness(attempt: Attempt) -> tuple[bool, ...]:
            is_in_its_file = not files.isdisjoint(map(os.path.basename, attempt.files))
            return attempt.instance.path[-1] in words, attempt.instance.argument_words <= words, is_in_its_file

        return given_up(plan, sorted(plan.attempts, key=likeness, reverse=True)[:1], Fault.DOES_NOT_COMPILE, output)

    def _is_made(self, attempt: Attempt, made: Module) -> bool:
        if not self.plan.is_in_place or attempt.is_forced:
            return attempt.missing.symbols <= made.defined
        if attempt.instance.is_nameable:
            return attempt.missing.symbols.isdisjoint(made.undefined)
        # A lambda's number can differ here, so the test is that nothing like it is undefined.
        left = filter(None, map(instance_of, made.undefined))
        return all(other.signature != attempt.instance.signature for other in left)

    def _is_not_in_class(self, attempt: Attempt) -> bool:
        """A line for a whole class makes all that the files define, apart from inline specializations."""
        declared = self.context.scan.after.declarations(attempt.instance.path[-1])
        return attempt.is_by_class and not any(found.is_specialization for _, found in declared)

    def after_absences(self, made: Module) -> Plan | None:
        """None if the object has all that was wanted."""
        changed: dict[int, Attempt | Failure] = {}
        for attempt in self.plan.owned:
            if self._is_made(attempt, made):
                continue
            if self.plan.is_in_place and attempt.spelling and not attempt.is_forced:
                # `extern template` holds it back, or else this is not its definition. A line for it shows which.
                changed[id(attempt.missing)] = replace(attempt, is_forced=True)
            elif attempt.instance.form is Form.VARIABLE or not attempt.spelling or self._is_not_in_class(attempt):
                changed[id(attempt.missing)] = with_next_definitions(attempt)
            else:
                changed[id(attempt.missing)] = self.attempts.with_next_spelling(replace(attempt, was_accepted=True))
        return self._with_spellings(with_attempts(self.plan, changed)) if changed else None
