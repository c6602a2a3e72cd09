"""The attempts at one instance: each file of definitions in turn, and with it each spelling."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from scons_inst.cxx.declaration import Kind
from scons_inst.engine.context import Context
from scons_inst.engine.locate import Candidates
from scons_inst.engine.request import Fault, Request
from scons_inst.engine.workshop import Workshop
from scons_inst.names.instance import Form
from scons_inst.names.spelling import (
    Spelling,
    builtin_result,
    differ_only_in_constraints,
    is_beside_a_template,
    spellings,
    whole_class,
)

_SYSTEM_TAGS = frozenset({"stat", "stat64", "sigaction", "statvfs", "statfs", "timezone", "flock", "sysinfo"})
Item = TypeVar("Item")


class _Replay(Generic[Item]):
    """An iterator that starts its generator anew for each item. Thousands of paused ones would fill the memory."""

    __slots__ = ("_arguments", "_generator", "_taken")

    def __init__(self, generator: Callable[..., Iterator[Item]], *arguments: object) -> None:
        self._generator, self._arguments, self._taken = generator, arguments, 0

    def __iter__(self) -> "_Replay[Item]":
        return self

    def __next__(self) -> Item:
        self._taken += 1
        return next(itertools.islice(self._generator(*self._arguments), self._taken - 1, None))


class Attempts:
    def __init__(self, workshop: Workshop) -> None:
        self._shop = workshop

    def next_candidates(self, request: Request) -> Candidates | None:
        if request.candidates is None:
            request.candidates = _Replay(
                self._shop.locator.candidates, request.instance, request.context, request.is_provided
            )
        return next(request.candidates, None)

    def start(self, request: Request, files: tuple[str, ...]) -> None:
        """Begin the attempts with these definitions."""
        shop, instance, context = self._shop, request.instance, request.context
        request.definitions = files = shop.locator.with_siblings(files, instance, context)
        request.tried += files
        request.has_tried_switch |= shop.style.is_plain_only
        request.spellings = _Replay(self._spellings, request, context, files, tuple(request.preferred))
        request.spelling = next(request.spellings, None)
        shop.homes.complete_what_is_deleted(request)
        if reason := shop.homes.why_only_at_home(request):
            shop.homes.send_home(request, reason)
        if (
            not request.spelling
            and not shop.homes.send_home(request, "no other file can name it")
            and not request.is_at_home
        ):
            request.fail(Fault.NO_SPELLING)

    def _spellings(
        self, request: Request, context: Context, files: tuple[str, ...], preferred: Sequence[Spelling]
    ) -> Iterator[Spelling]:
        shop, instance = self._shop, request.instance
        written = shop.locator.as_written(instance, context)
        defined = [d for file in files for d in shop.locator.definitions_in(file, written) if d.is_template]
        result = builtin_result(defined)
        tags = {word for word in instance.argument_words if self._is_hidden_class(word, request)}
        is_clang = shop.compiler.toolchain(context.command).is_clang
        is_overloaded = is_beside_a_template(
            written, context.declarations(written.path[-2]) if written.path[1:] else []
        )
        usual = spellings(instance, is_clang=is_clang, known_result=result, tags=tags, is_overloaded=is_overloaded)
        if is_clang and differ_only_in_constraints(defined):
            # Clang 16 would explicitly instantiate whichever comes first, under the right one's symbol.
            usual = (spelling for spelling in usual if not spelling.is_explicit)
        if shop.style.is_for_people and instance.form is not Form.CLASS_TABLE:
            usual = self._plain_first(request, list(usual))
        return itertools.chain(preferred, usual)

    def _plain_first(self, request: Request, usual: list[Spelling]) -> Iterator[Spelling]:
        """People would write a line for the whole class, unless that runs initialisers which nobody asked for."""
        instance, is_plain_only = request.instance, self._shop.style.is_plain_only
        defined = [d for path in request.definitions or () for d in self._shop.facts.outline(path).template_definitions]
        has_data = any(d.kind is Kind.VARIABLE and d.qualifier[-1:] == instance.path[-2:-1] for d in defined)
        helped = next((n for n, spelling in enumerate(usual) if not spelling.is_explicit), len(usual))
        if (
            usual
            and instance.is_member_of_template
            and not instance.has_own_arguments
            and (is_plain_only or not has_data)
        ):
            usual.insert(helped, whole_class(instance.scope))
        return (spelling for spelling in usual if spelling.is_explicit or not is_plain_only)

    def _is_hidden_class(self, word: str, request: Request) -> bool:
        if word in _SYSTEM_TAGS:
            return True
        kinds = {d.kind for d in request.context.declarations(word) if not d.scope and not d.qualifier}
        return Kind.TYPE in kinds and not kinds.isdisjoint((Kind.FUNCTION, Kind.VARIABLE))

    def next_spelling(self, request: Request, complaint: str) -> None:
        request.first_complaint = request.first_complaint or complaint
        had_one, request.spelling = request.spelling, next(request.spellings, None)
        if request.spelling:
            return
        # A name that no spelling reaches may be one that only the asking code can use.
        if had_one and not request.was_accepted and self._shop.homes.send_home(request, "no other file can name it"):
            if not request.is_needed_by_one:
                self.start(request, request.definitions or ())
        elif not (had_one and request.is_at_home):
            self.next_definitions(request)

    @staticmethod
    def next_definitions(request: Request) -> None:
        request.definitions = None
        request.anchors -= set(request.tried)
