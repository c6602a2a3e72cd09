"""What a link must see to for its rescued sources, whose objects were compiled with definitions before any link.

Such an object holds instances and plain functions that the user never put there. They must not decide which archive
members the link takes, nor which of two functions it keeps.
"""

from collections.abc import Callable, Iterable
from functools import cache

from scons_inst.binary.module import Module
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.job import LinkJob, Source
from scons_inst.engine.owners import Owners
from scons_inst.engine.placement import Origins
from scons_inst.engine.records import Owner
from scons_inst.errors import InstError


def refuse_other_definitions(instantiator: Instantiator, job: LinkJob, owner: Owner) -> None:
    """Those of a rescued source were chosen without the link's sources and its INST_IMPL."""
    source = owner.source
    assert source
    of_the_link = {each.path for each in job.all_sources}.union(*job.search.choices.values())
    for path in sorted(source.rescued_with.keys() - of_the_link):
        for rival in instantiator.outranking(owner, instantiator.scanner.bare(owner), path):
            if rival in of_the_link:
                raise InstError(
                    f"inst: {source.path} does not compile without definitions, and got those of {path}\n"
                    f"  {job.name} takes them from {rival}\n"
                    f"  name that file in the INST_IMPL with which {source.object} is built, or include it there"
                )


class RescuedInstances:
    """Those that the link has only because definitions went into a rescued source."""

    def __init__(self, instantiator: Instantiator, owners: Owners) -> None:
        self._instantiator, self._owners = instantiator, owners
        self._origins = cache(self._read_origins)
        self._came_with_definitions = cache(self._find_origin)

    def _read_origins(self, source: Source) -> Origins:
        [(_, scan)] = self._instantiator.compiler.run([self._instantiator.scanner.as_compiled(self._owners.of(source))])
        return Origins(scan, ())

    def _find_origin(self, symbol: str) -> bool:
        inputs = self._instantiator.inputs
        sources = map(inputs.source, inputs.definers(symbol))
        return all(source and self._origins(source).file_of(symbol) for source in sources)

    def among(self, symbols: frozenset[str]) -> frozenset[str]:
        return frozenset(filter(self._came_with_definitions, symbols & self._instantiator.inputs.only_in_rescued))

    def in_needless_members(self, load: Callable[[frozenset[str]], list[Module]]) -> frozenset[str]:
        """Those for which alone the link would take a member. Their askers must have their own.

        `load` gives what the link takes if the given symbols are defined already.
        """
        inputs = self._instantiator.inputs
        if not any(source.rescued_with and module.member for source, module in inputs.objects.items()):
            return frozenset()
        needed = load(self.among(_undefined_in(load(frozenset()))))
        asked = self.among(_undefined_in(needed))
        return frozenset(symbol for symbol in asked if not any(symbol in module.defined for module in needed))


def _undefined_in(modules: Iterable[Module]) -> frozenset[str]:
    return frozenset[str]().union(*(module.undefined for module in modules))
