"""Which requests cannot be compiled just anywhere, and what each is tied to.

Some instances need what only the asking source declares. Some files of definitions may be compiled only once.
"""

import re
from collections.abc import Callable, Sequence

from scons_inst.cxx import filenames
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.words import BUILTIN_WORDS, identifiers
from scons_inst.engine import state
from scons_inst.engine.context import Context, Contexts
from scons_inst.engine.facts import Facts
from scons_inst.engine.host import Source
from scons_inst.engine.locate import Locator
from scons_inst.engine.prelude import Line
from scons_inst.engine.request import Fault, Request
from scons_inst.engine.unit import Unit
from scons_inst.lazy import lazy


class Homes:
    def __init__(
        self,
        facts: Facts,
        contexts: Contexts,
        locator: Locator,
        sources: Sequence[Source],
        why_not_replaceable: Callable[[Source], str],
    ) -> None:
        self._facts = facts
        self._contexts = contexts
        self._locator = locator
        self._sources = sources
        self._why_not_replaceable = why_not_replaceable
        self._reasons: dict[str, str] = {}
        self._learnt: dict[str, str] = {}
        self._owners: dict[str, Source | None] = {}

    @lazy
    def _by_origin(self) -> dict[str, Source]:
        return {self._locator.origin(source.path): source for source in reversed(self._sources)}

    def source_at(self, path: str) -> Source | None:
        return self._by_origin.get(self._locator.origin(path))

    def is_known_bound(self, path: str) -> bool:
        return bool(self._reasons.get(path))

    def bind(self, path: str, reason: str) -> bool:
        """Note what a compile has shown. False if it was known."""
        is_new = path not in self._learnt
        self._learnt[path] = self._reasons[path] = self._reasons.get(path) or reason
        return is_new

    def _why_bound(self, path: str, context: Context) -> str:
        if path not in self._reasons:
            outline = self._facts.outline(path)
            reached = (
                context.includes.reach([path]) if state.file_local_variables(outline) or outline.macro_calls else []
            )
            added = {p: self._facts.outline(p) for p in reached if not context.includes.is_standard(p)}
            files = {**context.headers, **added} if added else {}
            is_a_header = filenames.is_header(path) and not outline.template_definitions
            reasons = (
                state.why_bound(each, files, judges_definitions=each is outline and not is_a_header)
                for each in context.with_expansions(outline, added)
            )
            self._reasons[path] = next(filter(None, reasons), "")
        return self._reasons[path]

    def is_bound(self, path: str, context: Context) -> bool:
        return bool(self._why_bound(path, context))

    def _owner(self, path: str) -> Source | None:
        """The source of the user's into which the file is compiled already."""
        if path not in self._owners:
            owner = self.source_at(path)
            if not owner:
                contexts = self._contexts.of_sources(self._sources)
                readers = (c.home for c in contexts if path in c.headers or path in c.code)
                owner = next((home for home in readers if isinstance(home, Source)), None)
            self._owners[path] = owner
        return self._owners[path]

    def host(self, request: Request, source: Source, reason: str) -> None:
        if obstacle := self._why_not_replaceable(source):
            request.fail(Fault.UNSURE, f"{reason}, and {obstacle}", (source.path,))
        elif source not in request.hosts:
            request.hosts.append(source)
            request.anchors.add(source.object)
            request.reason_to_host = request.reason_to_host or reason

    def send_home(self, request: Request, reason: str) -> bool:
        """Have it compiled with the code that asked. False if it is there already, or that code is not at hand."""
        home = request.context.home
        if request.is_at_home or home is None:
            return False
        request.is_at_home = True
        if isinstance(home, Unit):
            request.anchors.add(f"with {home.compiled.stem}")
            for other in home.requests:
                other.anchors.add(f"with {home.compiled.stem}")
        for source in home.hosts if isinstance(home, Unit) else [home]:
            self.host(request, source, reason)
        return True

    def tie_to_definitions(self, request: Request) -> None:
        context = request.context
        for root in request.definitions or ():
            if root in context.code:
                self.send_home(request, f"{root} defines it")
            for path in context.includes.own_reach(root):
                if path not in context.headers and (reason := self._why_bound(path, context)):
                    request.anchors.add(path)
                    owner = self._owner(path)
                    # Functions alone may stand both in a shared library and in the program.
                    if owner and not (
                        self._why_not_replaceable(owner) and state.is_stateless(self._facts.outline(path))
                    ):
                        self.host(request, owner, f"{path} {reason}")

    def why_only_at_home(self, request: Request) -> str:
        """What in the instance's own name ties it to the code that asked."""
        instance, context = request.instance, request.context
        if not instance.is_nameable:
            return "it involves a lambda, a local class or an anonymous namespace"
        for path, outline in context.code.items():
            for word in sorted(identifiers(instance.signature) & outline.by_name.keys()):
                own = [d for d in outline.by_name[word] if d.kind is not Kind.ALIAS and not d.qualifier]
                in_headers = context.declarations(word)
                is_class = any(d.kind is Kind.TYPE and d.is_definition and not d.is_specialization for d in own)
                is_same = any(d.is_definition and d.scope == o.scope for d in in_headers for o in own)
                is_argument = word in instance.argument_words or word in instance.path[:-1] or word == instance.template
                if (is_class and not is_same) or (own and is_argument and not in_headers and word != "std"):
                    return f"{word} is declared in {path}"
        return ""

    def why_headers_are_bound(self, context: Context) -> str:
        """What compiles have shown about them."""
        return next((f"{path} {reason}" for path, reason in self._learnt.items() if path in context.headers), "")

    def withdrawn_macros(self, requests: Sequence[Request]) -> list[Line]:
        context = requests[0].context
        preludes = [prelude for prelude in context.preludes if len(prelude.settings) > 2]
        homes = {home for request in requests if preludes for home in self._locator.homes(request.instance, context)}
        brought_by = context.includes.brought_by
        return [
            line for each in preludes for line in each.withdrawn(lambda path: not homes.isdisjoint(brought_by(path)))
        ]

    def complete(self, request: Request, names: Sequence[str]) -> bool:
        """Add the files that define these classes, which the asking source only declares. True if one was found."""
        context, signature = request.context, request.instance.signature
        headers = []
        count = len(request.hosts)
        for name in names:
            found = [
                p for p in self._locator.type_headers(name, signature, context.includes) if p not in context.headers
            ]
            if len(found) > 1 and (ours := [p for p in found if self._owner(p)]):
                found = ours
            if len(found) == 1 and (source := self.source_at(found[0])):
                self.host(request, source, f"{name} is defined in {source.path}")
            elif len(found) == 1 and not re.search(r"\.(c|cc|cpp|cxx)$", found[0]):
                headers.append(self._locator.as_seen_from(found[0], context.code))
        if headers:
            request.context = self._contexts.of_headers(context.command, headers, context)
        return bool(headers) or len(request.hosts) > count

    def complete_what_is_deleted(self, request: Request) -> None:
        """Deleting an incomplete type compiles, and skips its destructor."""
        words = request.instance.argument_words - BUILTIN_WORDS
        if not words or not any("delete" in self._facts.outline(path).words for path in request.definitions or ()):
            return
        outlines = [*request.context.headers.values(), *request.context.code.values()]
        classes = {
            word: [d for o in outlines for d in o.by_name.get(word, ()) if d.kind is Kind.TYPE] for word in words
        }
        if names := sorted(w for w, found in classes.items() if found and not any(d.is_definition for d in found)):
            self.complete(request, names)
