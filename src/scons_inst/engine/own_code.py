"""Whether definitions change the code of the source that they are put into. The compiler decides.

    // Name.tpp
    template <> inline const char* Name<bool>::text() const { return "bool"; }

A source that calls `Name<bool>().text()` got the generic member from the header, and leaves no undefined symbol to show
it. So the whole source is compiled with its definitions, and that object is compared with the user's.

The outcome is kept as a proof. It outlasts an edit of the templates' bodies, and one of the source's plain functions
that raises no doubt.
"""

import functools
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

from scons_inst.binary.comparison import Difference, difference, is_comparable, starts_the_same
from scons_inst.cache.compiles import Compiled, Compiler, Task
from scons_inst.cache.digests import digest_of
from scons_inst.cache.reads import Reads
from scons_inst.cxx.declaration import Declaration
from scons_inst.cxx.edits import names_in_arithmetic
from scons_inst.cxx.preprocessed import MAIN, FileText
from scons_inst.cxx.registrations import naming_a_variable, registrars, variables_of_templates
from scons_inst.cxx.source_text import SourceText
from scons_inst.cxx.words import KEYWORDS, cached_identifiers
from scons_inst.engine import placement, probe
from scons_inst.engine.companions import Companions
from scons_inst.engine.doubts import about_libraries, earlier_standard_headers
from scons_inst.engine.inert import may_notice_an_instantiation, only_defines, reason_to_check
from scons_inst.engine.objects import Objects
from scons_inst.engine.records import Layout, Owner, Scan, Unit, shown
from scons_inst.engine.scanner import Scanner

_log = logging.getLogger(__name__)


class Subject(Enum):
    """The definitions that a proof is about. Each has its own record."""

    IN_USE = "proof"
    UNREAD = "proofWithUnread"


@dataclass(frozen=True)
class Proof:
    surroundings: str
    """A digest of all that the outcome rests on, apart from the bodies of the source's plain functions."""
    text: str
    """The source's."""
    layout: Layout
    held_back: Sequence[str]
    """The `extern template` lines that spare the compiler the instances."""
    effect: str
    """What the definitions do to the source's own code. Empty if nothing."""


def _without_hidden_bodies(hidden: Sequence[FileText], scan: Scan, *, keeps_names: bool) -> list[object]:
    """Their text, without the bodies that the source's own object cannot have, since it sees only their declarations.

    If it `keeps_names`, each such body leaves the names that it has from elsewhere.
    """
    specialized = {found.name for text in hidden for found in text.outline.declarations if found.is_specialization}
    texts, bodies = [], list[Declaration]()
    for text in hidden:
        cut = {}
        for found, body in text.outline.template_bodies.items():
            if specialized.isdisjoint(found.qualifier) and only_defines(found, text, scan):
                cut[found] = body
        texts.append(text.without(tuple(cut.values())))
        bodies += cut
    known = scan.before.words.union(*map(cached_identifiers, texts)) - KEYWORDS if keeps_names else frozenset()
    return [texts, [sorted(found.body_words & known) for found in bodies if known]]


class OwnCode:
    def __init__(
        self, reads: Reads, compiler: Compiler, scanner: Scanner, objects: Objects, companions: Companions
    ) -> None:
        self._companions = companions
        self._reads, self._compiler, self._scanner, self._objects = reads, compiler, scanner, objects
        self._reason = functools.cache(lambda owner, scan: reason_to_check(owner, scan, reads))

    def reason_to_check(self, owner: Owner, scan: Scan) -> str:
        return self._reason(owner, scan)

    def reason_to_compare(self, owner: Owner, scan: Scan) -> str:
        """As `reason_to_check`, or else a standard header: what its overloads and classes do, only a compile shows."""
        if reason := self.reason_to_check(owner, scan):
            return reason
        added = earlier_standard_headers(scan) if owner.source else []
        return f"the definitions bring {added[0].path}" if added and self.can_be_compared(owner) else ""

    def _object(self, owner: Owner) -> str:
        assert owner.source
        return self._reads.disk.real(owner.source.object) or owner.source.object

    def can_be_compared(self, owner: Owner) -> bool:
        return not placement.reason_in_the_command(owner) and is_comparable(self._object(owner))

    def difference(self, owner: Owner, compiled: Compiled) -> Difference:
        """From the user's object to that of the whole source with its definitions."""
        assert owner.source

        def compare() -> dict[str, str]:
            return vars(difference(Path(self._object(owner)).read_bytes(), compiled.read()))

        return Difference(**self._compiler.remembered(compiled, self._reads.peek(owner.source.object), compare))

    def starts_the_same(self, owner: Owner, compiled: Compiled) -> bool:
        """As the user's object. An optimiser may have left nothing of a constructor, as with Eigen's `fix<N>`."""
        if not owner.source or not self.can_be_compared(owner) or self._objects.may_fold_variables(owner):
            return False
        return starts_the_same(Path(self._object(owner)).read_bytes(), compiled.read())

    def _load(self, owner: Owner, subject: Subject) -> Proof | None:
        assert owner.source
        stored = self._compiler.load_record(subject.value, owner.source.object)
        return Proof(**stored | {"layout": Layout.from_json(stored["layout"])}) if stored else None

    def _save(self, owner: Owner, subject: Subject, proof: Proof) -> str:
        assert owner.source
        self._reads.note_bodies(owner.source.path)
        stored = vars(proof) | {"layout": proof.layout.as_json}
        self._compiler.save_record(subject.value, owner.source.object, stored)
        return proof.effect

    def _surroundings(self, unit: Unit, scan: Scan) -> str:
        owner, texts = unit.owner, [text for text in scan.after.texts if text.path != MAIN and not text.is_installed]
        # One that is compiled whole anyway gains nothing from a proof that outlasts an edit of the templates.
        # An optimiser may have inlined any of them into the source, by way of an overload that it can reach.
        rests_on_bodies = unit.plan.keeps_bodies or (
            owner.command.is_optimised and reason_to_check(owner, scan, self._reads, is_after_an_edit=True)
        )
        outlines = [text.outline for text in texts]
        templates = [found for outline in outlines for found in outline.template_definitions]
        # Code that is compiled and then dropped may instantiate a template, and its body decides what registers.
        rests_on_bodies = rests_on_bodies or bool(registrars(outlines) or naming_a_variable(templates, outlines))
        hidden = [] if rests_on_bodies else [text for text in texts if text.path not in scan.before]
        others = sorted(scan.after.includers.keys() - {text.path for text in hidden})
        parts: list[object] = [
            owner.text.without_bodies,
            owner.command.words,
            owner.command.substitutions,
            owner.command.state,
            scan.layout.as_json,
        ]
        parts += [self._compiler.toolchain(owner.command.users).version, *map(self._reads.peek, others)]
        parts += [(sorted(text.macros), text.pragmas) for text in hidden]
        # The same files and macros may come in another order.
        parts += [list(scan.after.finished), sorted(scan.after.anchors.items())]
        parts += [(mark, sorted(values)) for mark, values in scan.after.changing_macros.items()]
        # A hidden body may change how they read, as with __COUNTER__.
        parts += [text.code for text in texts if text not in hidden]
        if not self.reason_to_check(owner, scan):
            # The proof is about the standard headers, so it outlasts any other edit of the definitions.
            return digest_of(parts)
        may_register = bool(hidden) and any(variables_of_templates(text.outline) for text in texts)
        keeps_names = may_register or (bool(hidden) and may_notice_an_instantiation(owner, scan, self._reads))
        return digest_of(parts, _without_hidden_bodies(hidden, scan, keeps_names=keeps_names))

    def _outlasts_the_edit(self, owner: Owner, proof: Proof) -> Task[bool]:
        if proof.text == owner.text.text:
            return True
        names = names_in_arithmetic(SourceText(proof.text), owner.text)
        if names is not None and not (yield from self._scanner.has_any(owner, proof.layout, names)):
            return True
        before, after = (yield from self._scanner.own(owner)), (yield from self._scanner.read(owner, proof.layout))
        reason = self.doubt(owner, Scan(proof.layout, before, after))
        if reason:
            _log.info("%s: it is checked again after the edit, since %s", owner.name, reason)
        return not reason

    def doubt(self, owner: Owner, scan: Scan) -> str:
        """Why code that a check has not seen might change. Empty if the text shows no reason."""
        if reason := reason_to_check(owner, scan, self._reads, is_after_an_edit=True):
            return reason
        doubts = about_libraries(owner, scan, self._reads, self._companions)
        return doubts[0].text if doubts else ""

    def _check(self, owner: Owner, layout: Layout, held_back: Sequence[str]) -> Task[str]:
        def compile_with(lines: Sequence[str]) -> Task[Compiled]:
            return (yield self._objects.to_compare(owner, layout, lines))

        outcome = yield from probe.without_failing_lines(held_back, compile_with)
        compiled = outcome[1] if outcome else (yield from compile_with(()))
        if compiled.status:
            return "it does not compile with all the definitions that it may need"
        found = self.difference(owner, compiled)
        if found.changed:
            return f"the definitions change {shown(found.changed)} in the source's own code"
        return f"the definitions add to its {found.added}" if found.added else ""

    def effect(self, unit: Unit, scan: Scan, held_back: Sequence[str], subject: Subject) -> Task[str]:
        """What the definitions in the scan do to the code of the unit's owner. Empty if nothing."""
        owner = unit.owner
        if not (reason := self.reason_to_compare(owner, scan)):
            return ""
        if not self.can_be_compared(owner):
            return f"{reason}, and its object cannot be compared"
        proof = Proof(self._surroundings(unit, scan), owner.text.text, scan.layout, held_back, "")
        if unit.difference == Difference():
            return self._save(owner, subject, proof)
        old = self._load(owner, subject)
        if old and old.surroundings == proof.surroundings:
            if not old.effect and (yield from self._outlasts_the_edit(owner, old)):
                return self._save(owner, subject, proof)
            # One that was tried whole has its object for in place already, so a second look would gain nothing.
            if old.effect and (unit.difference or old.text == proof.text):
                return self._save(owner, subject, replace(proof, effect=old.effect))
        _log.info("%s: its own code is checked, since %s", owner.name, reason)
        return self._save(
            owner, subject, replace(proof, effect=(yield from self._check(owner, scan.layout, held_back)))
        )

    def is_unchanged_after_an_edit(self, owner: Owner) -> Task[bool]:
        """Of the bodies of its plain functions, and of nothing else."""
        proofs = {subject: proof for subject in Subject if (proof := self._load(owner, subject))}
        for subject, proof in proofs.items():
            effect = proof.effect
            if not effect and not (yield from self._outlasts_the_edit(owner, proof)):
                effect = yield from self._check(owner, proof.layout, proof.held_back)
            if self._save(owner, subject, replace(proof, text=owner.text.text, effect=effect)):
                return False
        return bool(proofs)
