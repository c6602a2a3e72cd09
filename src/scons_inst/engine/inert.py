"""Whether a source must be compiled whole with its definitions, to see what they do to its own code.

    template <class T> void Stack<T>::push(T item) { ... }        // needs no check
    inline const char* describe(double) { return "real"; }        // may be a better match for a call in the source

C++ gives the body of a declared template no say in the code that calls it, and a template with a new name does nothing
until something names it. Definitions that consist of those need no check. All others do. A standard header is a reason
here only where the text shows a way to it; `own_code` checks the others too, if the object can be compared.

Once a check has passed, an edit of a function cannot reach what has a new name either, be it a template or not.
"""

import functools
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from scons_inst.cache.reads import Reads
from scons_inst.cxx.declaration import Declaration, Kind, tokenize
from scons_inst.cxx.effects import is_kept_unasked, may_run_code
from scons_inst.cxx.preprocessed import MAIN, FileText, Preprocessed
from scons_inst.cxx.registrations import variables_of_templates
from scons_inst.cxx.signatures import signature_of
from scons_inst.cxx.usage import CALLED_UNNAMED
from scons_inst.engine.cutting import may_give_a_class_a_value
from scons_inst.engine.doubts import about_standard_overloads, earlier_standard_headers
from scons_inst.engine.macro_changes import change_by_macros, lasting_pragma, mentioned, pastes_names
from scons_inst.engine.records import END, Owner, Scan
from scons_inst.engine.reordering import past_own_code, swapped

# An outline has no declaration for these.
_OTHER_STATEMENT = re.compile(r"\b(?:asm|__asm__|static_assert)\b|\btemplate\s++(?!<)(?:class|struct|union)\b")
_RESERVED = re.compile(r"_[_A-Z]")
# With these, code can ask whether a class is complete or an operator is declared.
_QUESTIONS = frozenset("decltype __decltype typeof __typeof__ requires".split()) | {
    f"is_{trait}ble{suffix}"
    for trait in ("constructi", "default_constructi", "converti", "assigna", "invoca", "swappa")
    for suffix in ("", "_v")
}
_OLDER_QUESTION = re.compile(r"\btemplate\s*<[^;{]*?\b(sizeof|alignof|noexcept\s*\(\s*noexcept)\s*\(")


@functools.lru_cache(maxsize=1 << 13)
def _questions_in(text: FileText) -> frozenset[str]:
    return (_QUESTIONS & text.words).union(_OLDER_QUESTION.findall(text.code))


@functools.lru_cache(maxsize=1 << 10)
def _streams_defined(text: FileText) -> list[str]:
    """Such as `ostringstream`, which <iosfwd> leaves incomplete."""
    return re.findall(r"\bclass basic_(\w*(?:stream|buf|ios))\s*[:{]", text.all_code)


@functools.lru_cache(maxsize=1 << 13)
def _has_other_statements(text: FileText) -> bool:
    bodies = tuple(text.outline.template_bodies.values())
    return bool(_OTHER_STATEMENT.search(text.code) and _OTHER_STATEMENT.search(text.without(bodies)))


def is_new_name(name: str, before: Preprocessed) -> bool:
    is_known = name in before.words or name in CALLED_UNNAMED or name in before.installed_words
    return name.isidentifier() and not is_known


def _repeats_a_declaration(found: Declaration, text: FileText, scan: Scan) -> bool:
    """Word for word, of a header that is read first. A default argument would be new, and any literal reads `0`."""
    trailing = tokenize(found.body.partition("{")[0])
    if not {"=", "0"}.isdisjoint([*found.template_head, *found.specifiers, *found.arguments, *trailing]):
        return False
    finished, signature = scan.after.finished, signature_of(found)
    for path, each in scan.before.declarations(found.name):
        is_earlier = finished.get(path, END) < finished.get(text.path, 0) or path in scan.after.ancestors(text.path)
        if is_earlier and each.scope == found.scope and signature_of(each) == signature:
            return True
    return False


def only_defines(found: Declaration, text: FileText, scan: Scan) -> bool:
    """Whether it gives a body to a function template that is declared already, or storage to a variable."""
    if not found.is_template or found.is_specialization or "constexpr" in found.specifiers:
        return False
    if found.has_a_deduced_type or is_kept_unasked(found):
        return False
    if found.kind is Kind.VARIABLE:
        is_constant = "const" in found.specifiers or "&" in found.specifiers or "[" in found.arguments
        return bool(found.qualifier) and not is_constant and not may_run_code(found)
    if found.kind is not Kind.FUNCTION:
        return False
    return bool(found.qualifier) or _repeats_a_declaration(found, text, scan)


def _names_declared(found: Declaration) -> frozenset[str]:
    """Those by which other code could reach it. An empty one stands for a way that needs no name."""
    if found.is_specialization or found.kind in (Kind.USING, Kind.MACRO_CALL) or "friend" in found.body_words:
        return frozenset([""])
    enumerators = found.body_words if found.kind is Kind.TYPE and "enum" in found.specifiers else frozenset()
    return enumerators | {(*found.qualifier, found.name)[0]}


def _hiding_namespaces(text: FileText, before: Preprocessed) -> Iterator[str]:
    """Those that the file is first to open, under a name that means something else to the source."""
    namespaces = {found.namespace for found in text.outline.declarations}
    for path in sorted({each[: depth + 1] for each in namespaces for depth in range(len(each))}):
        name = path[-1]
        known = [found for each in before.texts if name in each.namespaces for found in each.outline.declarations]
        is_reopened = any(found.namespace[: len(path)] == path for found in known)
        if not is_reopened and (name in before.namespaces or before.declarations(name)):
            yield "::".join(path)


@dataclass(frozen=True)
class _Reading:
    owner: Owner
    scan: Scan
    reads: Reads
    is_after_an_edit: bool
    """And after a check that has passed. Installed libraries are then left to `doubts`."""

    def _counts(self, text: FileText) -> bool:
        return not (text.is_installed if self.is_after_an_edit else text.is_standard)

    def _mentioned(self, names: Collection[str]) -> frozenset[str]:
        """Those that the source's own text holds, or the macros in it that lead to them."""
        return mentioned(self.owner, self.scan.before.macros_leading_to(names), self.reads).words

    def _in_declarations(self) -> Iterator[str]:
        scan, new_names = self.scan, set[str]()
        for text in filter(self._counts, scan.after.beyond(scan.before)):
            if text.path == MAIN or not text.outline.is_understood:
                yield f"{text.path or self.owner.name} reads differently"
            for found in (each for each in text.outline.declarations if not only_defines(each, text, scan)):
                names = _names_declared(found)
                if not (found.is_template or self.is_after_an_edit) or not all(
                    is_new_name(name, scan.before) for name in names
                ):
                    yield f"{text.path} declares {found.name or 'more than templates'}"
                new_names |= names
            for namespace in _hiding_namespaces(text, scan.before):
                yield f"{text.path} opens the namespace {namespace}"
            if not self.is_after_an_edit and _has_other_statements(text):
                yield f"{text.path} has more than definitions of templates"
        for name in sorted(self._mentioned(new_names)):
            yield f"it uses {name}, which the definitions declare"
        if new_names and pastes_names(self.owner, scan.before, self.reads):
            yield "its macros may make any name"

    def _in_the_standard_library(self) -> Iterator[str]:
        scan = self.scan
        added = earlier_standard_headers(scan)
        first = min((scan.after.anchors[text.path] for text in added), default=END)
        for text in (each for each in scan.after.texts if self._counts(each) and each.path != MAIN):
            is_new_or_overtaken = scan.before.anchors.get(text.path, END) > first or text.path not in scan.before
            for name, _ in text.macros if is_new_or_overtaken else ():
                if _RESERVED.match(name) and name != self.reads.outline(text.path).guard:
                    yield f"{text.path} sets {name}, which the standard library may test"
        if not added:
            return
        for include in self.owner.text.includes[max(first, 0) : first + 1]:
            for each in self.owner.text.directives:
                is_overtaken = each.offset > include.directive.offset and each.keyword in ("define", "undef")
                if is_overtaken and _RESERVED.match(each.macro):
                    yield f"it sets {each.macro}, which the standard library may test"
        own_words = frozenset[str]().union(*(text.words for text in filter(self._counts, scan.before.texts)))
        # As `using std::abs;` does in <math.h>.
        exported = {found.name for text in added for found in text.outline.declarations if found.kind is Kind.USING}
        completed = [name for text in added for name in _streams_defined(text)]
        names = {*exported, *(start + name for name in completed for start in ("", "w", "basic_"))}
        for name in sorted((names & own_words) | self._mentioned(names)):
            yield f"it uses {name}, and would get {added[0].path}"
        yield from (doubt.text for doubt in about_standard_overloads(scan))

    def in_questions(self) -> Iterator[str]:
        """Even a body may instantiate a class, which then keeps the answer that it got there."""
        asked = frozenset[str]().union(*map(_questions_in, filter(self._counts, self.scan.before.texts)))
        for word in sorted(asked | self._mentioned(_QUESTIONS)):
            yield f"it uses {word}, whose answer may depend on what comes before it"

    def in_later_functions(self) -> Iterator[str]:
        """A class that a body instantiates does not see them."""
        before, after = self.scan.before, self.scan.after
        first = min((after.anchors[text.path] for text in after.beyond(before) if text.path != MAIN), default=END)
        texts = list(filter(self._counts, before.texts))
        earlier = [text for text in texts if text.path != MAIN and before.anchors[text.path] <= first]
        for text in (each for each in texts if each not in earlier):
            for found in text.outline.declarations:
                if found.kind is not Kind.FUNCTION or found.qualifier:
                    continue
                is_known = found.name.startswith("operator") or any(found.name in each.words for each in earlier)
                if is_known and may_give_a_class_a_value(found, before, is_an_overload=True):
                    yield f"{found.name} is declared after definitions that may instantiate a class without it"

    def reasons(self) -> Iterator[str]:
        """The quickest to find come first. Some are empty."""
        scan = self.scan
        yield from self._in_declarations()
        for text in (each for each in scan.after.texts if not each.is_installed):
            for found in variables_of_templates(text.outline):
                yield f"an instance of {found.name} may run code before main"
        yield past_own_code(scan)
        for text, others in swapped(scan).items():
            for other in filter(self._counts, others) if self._counts(text) else ():
                yield f"{text.path} and {other.path} change places"
        yield lasting_pragma(scan)
        yield change_by_macros(self.owner, scan, self.reads)
        yield from self._in_the_standard_library()
        if not self.is_after_an_edit or earlier_standard_headers(scan):
            yield from self.in_questions()
        if not self.is_after_an_edit:
            yield from self.in_later_functions()


def may_notice_an_instantiation(owner: Owner, scan: Scan, reads: Reads) -> bool:
    """Whether it can matter to the source which classes the hidden bodies name."""
    reading = _Reading(owner, scan, reads, is_after_an_edit=True)
    return any(reading.in_questions()) or any(reading.in_later_functions())


def reason_to_check(owner: Owner, scan: Scan, reads: Reads, *, is_after_an_edit: bool = False) -> str:
    """Empty if the definitions need no check."""
    if scan.after is scan.before or not owner.source:
        return ""
    return next(filter(None, _Reading(owner, scan, reads, is_after_an_edit).reasons()), "")
