"""Files of definitions that an instance will probably need in turn. Including them at once saves a round."""

from collections.abc import Callable, Iterable
from functools import cache

from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.outline import Outline
from scons_inst.engine import state
from scons_inst.engine.context import Context
from scons_inst.engine.facts import Facts
from scons_inst.engine.includes import Includes
from scons_inst.engine.locate import Locator
from scons_inst.lazy import cache_until_exit


@cache_until_exit
def _template_names(outline: Outline) -> frozenset[str]:
    """The classes and functions for which a file may hold or declare templates."""
    named = [d for d in outline.declarations if not d.qualifier and (d.is_template or "template" in d.body)]
    return frozenset(d.name for d in named if d.is_definition or d.kind is Kind.FUNCTION)


class Guesser:
    def __init__(self, facts: Facts, locator: Locator, is_bound: Callable[[str], bool]) -> None:
        self._facts = facts
        self._locator = locator
        self._is_bound = is_bound
        self._partner = cache(self._find_partner)

    def _find_partner(self, header: str, includes: Includes) -> str | None:
        """The one file that the locator would pick for the header's templates, if it is harmless to include."""
        names = _template_names(self._facts.outline(header))

        def defined_in(path: str) -> set[str]:
            definitions = self._facts.outline(path).template_definitions
            return {d.name for d in definitions if {*d.qualifier[:1], *d.qualifier[-1:], d.name} & names}

        for rank in self._locator.favoured([header], "", includes):
            if found := [path for path in dict.fromkeys(rank) if defined_in(path)]:
                outline = self._facts.outline(found[0])
                rivals = {path for name in defined_in(found[0]) for path in self._locator.sources_defining(name)}
                is_sole = len(found) == 1 and not any(defined_in(path) for path in rivals - {found[0]})
                is_harmless = outline.is_understood and not state.has_private_names(outline)
                return found[0] if is_sole and is_harmless and not state.why_bound(outline, {}) else None
        return None

    def guesses(self, context: Context, definitions: Iterable[str], arguments: frozenset[str]) -> list[str]:
        includes = context.includes
        chosen = dict.fromkeys(definitions)
        headers = dict(context.headers)
        words = set(arguments)
        new = list(chosen)
        while new:
            for path in new:
                words |= self._facts.outline(path).words
                reached = [p for p in includes.reach([path]) if p not in headers and not includes.is_standard(p)]
                headers.update((p, self._facts.outline(p)) for p in reached)
            new = []
            while used := [p for p, outline in headers.items() if p not in chosen and _template_names(outline) & words]:
                for header in used:
                    words |= headers[header].words
                    headers[header] = _SEEN
                    partner = self._partner(header, includes)
                    if partner and partner not in headers and partner not in chosen and not self._is_bound(partner):
                        chosen[partner] = None
                        new.append(partner)
        return [path for path in chosen if path not in definitions]


_SEEN = Outline("")
