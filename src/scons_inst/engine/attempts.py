"""The attempts at one instance: each file of definitions in turn, and with it each spelling."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.preprocessed import MAIN, Preprocessed
from scons_inst.cxx.words import BUILTIN_WORDS
from scons_inst.engine.locate import Candidates, Context, Locator
from scons_inst.engine.records import Attempt
from scons_inst.names.instance import Form
from scons_inst.names.spelling import (
    Spelling,
    builtin_result,
    differ_only_in_constraints,
    is_beside_a_template,
    spellings,
    whole_class,
)

# The standard library's text is not kept, so these are not found there.
_SYSTEM_TAGS = frozenset({"stat", "stat64", "sigaction", "statvfs", "statfs", "timezone", "flock", "sysinfo"})


@dataclass(frozen=True)
class Wording:
    """Which spellings may be used."""

    is_for_people: bool = False
    """A line for the whole class comes before those with helper templates."""
    is_explicit_only: bool = False
    """Nothing but explicit instantiations may be written."""


def _is_hidden_class(word: str, seen: Preprocessed) -> bool:
    """Whether a function or variable has the name of the class, as with `struct stat`."""
    kinds = {found.kind for _, found in seen.declarations(word) if not found.scope and not found.qualifier}
    return word in _SYSTEM_TAGS or (Kind.TYPE in kinds and not kinds.isdisjoint((Kind.FUNCTION, Kind.VARIABLE)))


def with_next_definitions(attempt: Attempt) -> Attempt:
    tried = (*attempt.tried, *(attempt.files or [MAIN]))
    return replace(attempt, definitions=None, tried=tried, spelling=None, spelling_number=0, was_accepted=True)


class Attempts:
    def __init__(self, locator: Locator, context: Context, wording: Wording, *, is_clang: bool) -> None:
        self.locator = locator
        self._context = context
        self._wording = wording
        self.is_clang = is_clang

    def with_definitions(self, attempt: Attempt, files: Candidates) -> Attempt:
        definitions = self.locator.place(files, attempt.instance, self._context)
        return self.spelt(replace(attempt, definitions=definitions, spelling_number=0))

    def with_next_spelling(self, attempt: Attempt, complaint: str = "") -> Attempt:
        number = attempt.spelling_number + 1
        return self.spelt(replace(attempt, spelling_number=number, complaint=attempt.complaint or complaint))

    def spelt(self, attempt: Attempt) -> Attempt:
        """Its spelling is None once all have been tried."""
        if not attempt.is_owned:
            return attempt
        every = itertools.chain(attempt.missing.preferred, self._usual_spellings(attempt))
        return replace(attempt, spelling=next(itertools.islice(every, attempt.spelling_number, None), None))

    def _usual_spellings(self, attempt: Attempt) -> Iterator[Spelling]:
        instance, seen = attempt.instance, self._context.scan.after
        written = self.locator.as_written(instance, self._context)
        defined = [d for file in attempt.files for d in self.locator.definitions_in(file, written) if d.is_template]
        classes = [found for name in instance.path[-2:-1] for _, found in seen.declarations(name)]
        usual = spellings(
            instance,
            is_clang=self.is_clang,
            known_result=builtin_result(defined),
            tags={word for word in instance.argument_words - BUILTIN_WORDS if _is_hidden_class(word, seen)},
            is_overloaded=is_beside_a_template(instance, classes),
        )
        if self.is_clang and differ_only_in_constraints(defined):
            # Clang 16 would explicitly instantiate whichever comes first, under the right one's symbol.
            usual = (spelling for spelling in usual if not spelling.is_explicit)
        if self._wording.is_for_people and instance.form is not Form.CLASS_TABLE:
            usual = self._plain_first(attempt, list(usual))
        yield from usual

    def _plain_first(self, attempt: Attempt, usual: list[Spelling]) -> Iterator[Spelling]:
        """People would write a line for the whole class, unless that runs initialisers which nobody asked for."""
        instance, is_explicit_only = attempt.instance, self._wording.is_explicit_only
        if usual and instance.form is Form.FUNCTION and not usual[0].is_explicit:
            usual.append(usual.pop(0))
        has_data = self.locator.defines_data(attempt.files, instance)
        is_member = instance.is_member_of_template and not instance.has_own_arguments
        if usual and is_member and (is_explicit_only or not has_data):
            helped = next((n for n, spelling in enumerate(usual) if not spelling.is_explicit), len(usual))
            usual.insert(helped, whole_class(instance.scope))
        return (spelling for spelling in usual if spelling.is_explicit or not is_explicit_only)
