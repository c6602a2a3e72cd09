"""The loop: generate what a link lacks, then what that lacks in turn, until nothing is left."""

import re
import time
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from scons_inst.engine import messages
from scons_inst.engine.builder import Builder
from scons_inst.engine.compiler import Compiler
from scons_inst.engine.context import Contexts
from scons_inst.engine.facts import Facts
from scons_inst.engine.growth import MOST_ROUNDS, SECONDS_OF_PATIENCE, EndlessGrowth, growing
from scons_inst.engine.homes import Homes
from scons_inst.engine.host import Host
from scons_inst.engine.locate import Locator
from scons_inst.engine.needs import Needs
from scons_inst.engine.probe import Probe
from scons_inst.engine.request import Company, Request
from scons_inst.engine.reserved import Reserved
from scons_inst.engine.workshop import Style, Workshop
from scons_inst.errors import InstError
from scons_inst.names.instance import instance_of, parse, stand_in
from scons_inst.render import encode

_MOST_GATHERINGS = 3
_BATCH = 2000
_TEMPLATE_NAME = re.compile(r"\d+[A-Za-z_][^I]*")


def workshop(links: Sequence[Needs], host: Host, facts: Facts, style: Style) -> Workshop:
    """Generated files go to the folder of the first link."""
    target = links[0].target
    sources = list(dict.fromkeys(source for needs in links for source in needs.target.all_sources))
    compiler = Compiler(target.name, target.folder, host, facts, target.cache)
    contexts = Contexts(compiler, facts)
    locator = Locator(facts, target.search, [source.path for source in sources])
    homes = Homes(facts, contexts, locator, sources, links[0].why_not_replaceable)
    strong = {symbol for needs in links for symbol in needs.strong_instances()}
    # Links with the same libraries give the same answers.
    distinct = list({needs.libraries: needs for needs in links}.values())
    reserved = Reserved(strong, lambda symbol: any(needs.is_taken(symbol) for needs in distinct))
    reserved.has_names_by_hand = any(needs.by_hand.paths for needs in links)
    return Workshop(facts, compiler, contexts, locator, homes, reserved, host.warn, style)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


class Closure:
    def __init__(self, links: Sequence[Needs], host: Host, shop: Workshop) -> None:
        self.links = list(links)
        self.builder = Builder(shop)
        self.originals: dict[Request, Request] = {}
        """For the requests that `gather` has made anew, those that they began as."""
        self._host = host
        self.shop = shop
        self._rounds = 0
        self._growing_since: float | None = None

    def build(self, requests: Sequence[Request]) -> None:
        """One round."""
        self._rounds += 1
        self._refuse_endless_growth(requests)
        instances = len({request.instance.signature for request in requests})
        self.shop.compiler.step = count(instances, "instance" if self._rounds == 1 else "more instance")
        self.builder.build(requests)
        for needs in self.links:
            needs.take(self.builder)

    def protect_specializations(self) -> None:
        """A source that was compiled with definitions may have inlined what the user specializes elsewhere."""
        requests = []
        for needs in self.links:
            for source in needs.target.all_sources:
                files = tuple(
                    p for p in source.rescued_with if self.shop.reserved.is_defined_in(self.shop.facts.outline(p))
                )
                if files and needs.takes(source):
                    [context] = self.shop.contexts.of_sources([source])
                    request = Request(
                        stand_in(f"the instances in {source.path}"), set(), context, (source.object,), None, True
                    )
                    request.definitions, request.candidates = files, iter(())
                    self.shop.homes.send_home(request, f"it is compiled with {files[0]}")
                    needs.requests.append(request)
                    requests.append(request)
        if requests:
            self.build(requests)

    def begin_in_batches(self) -> None:
        """Take a very long first round in parts, and forget the details of each, to keep the memory small.

        A template stays in its batch when others come and go. The requests are no longer all there afterwards.
        """
        [needs] = self.links
        number = 1 << (len(needs.undefined) // _BATCH).bit_length()
        batches = defaultdict(list)
        for symbol in needs.undefined if number > 2 else ():
            batches[zlib.crc32(encode("".join(_TEMPLATE_NAME.findall(symbol)[:1]))) % number].append(symbol)
        if not batches:
            return
        self._rounds += 1
        self.shop.compiler.step = count(len(needs.undefined), "symbol")
        for _, symbols in sorted(batches.items()):
            self.builder.build(needs.new_requests(self.shop, symbols))
            forgotten = self.builder.forget_finished()
            needs.requests = [request for request in needs.requests if request not in forgotten]
            del forgotten
            parse.cache_clear()
        needs.take(self.builder)

    def run(self) -> None:
        while requests := [request for needs in self.links for request in needs.new_requests(self.shop)]:
            self.build(requests)

    def _rebuild(self, *, from_the_sources: bool) -> bool:
        """Compile all the requests again, together. False, and nothing has changed, if that goes worse."""
        copies = {request: request.copy() for unit in self.builder.units for request in unit.requests}
        is_switched = any(request.wants_switch for request in copies)
        for copy in copies.values():
            if from_the_sources and not copy.anchors:
                copy.context, copy.company = copy.chain[-1].context, Company.ANYONE
                copy.wants_switch, copy.has_tried_switch = is_switched, is_switched
        builder = Builder(replace(self.shop, warn=lambda text: None))
        builder.build(list(copies.values()))
        if any(copy.failure or copy.hosts != request.hosts for request, copy in copies.items()):
            return False
        self.builder, self.originals = builder, {copy: self.originals.get(r, r) for r, copy in copies.items()}
        for needs in self.links:
            needs.requests = [copies.get(request, request) for request in needs.requests]
            needs.take(builder)
        return True

    def gather(self, *, from_the_sources: bool = False) -> None:
        """Bring together what the rounds have scattered. What then sees more definitions may need more in turn.

        With `from_the_sources`, an instance that another needs gets the includes of the source that began the chain.
        """
        for _ in range(_MOST_GATHERINGS):
            if not (from_the_sources and self._rebuild(from_the_sources=True)):
                self._rebuild(from_the_sources=False)
            rounds = self._rounds
            self.run()
            if rounds == self._rounds:
                return

    def _refuse_endless_growth(self, requests: Sequence[Request]) -> None:
        longest = max(requests, key=lambda request: len(request.instance.symbol))
        chain = [request.instance.signature for request in reversed(longest.chain)]
        if self._rounds > MOST_ROUNDS:
            raise EndlessGrowth(self.shop.compiler.name, chain, f"{MOST_ROUNDS} rounds")
        if growing(chain):
            self._growing_since = self._growing_since or time.monotonic()
            if time.monotonic() - self._growing_since > SECONDS_OF_PATIENCE:
                raise EndlessGrowth(self.shop.compiler.name, chain, f"{SECONDS_OF_PATIENCE} seconds of growth")

    def complaints(self, needs: Needs) -> str:
        """About the instances that are still missing, and the plain names that only generated code needs."""
        name = needs.target.name
        failed = [
            r for r in needs.requests if r.failure and (r.is_provided or not r.symbols.isdisjoint(needs.undefined))
        ]
        texts = [messages.failures(failed, name, self.shop)] if failed else []
        if not needs.target.link.is_shared and not needs.target.is_archive:
            for symbol in sorted(needs.undefined):
                if not instance_of(symbol) and not needs.inputs.referrers(symbol):
                    callers = [unit.likely_caller(parse(symbol) or symbol) for unit in needs.makers_needing(symbol)]
                    texts += [messages.plain_symbol(symbol, caller, name) for caller in callers[:1]]
        return "\n".join(texts[:10])

    def conclude(self, needs: Needs) -> None:
        """Raise InstError, unless the user's own link passes as it is, as that of a shared library may."""
        if complaints := self.complaints(needs):
            probe = Probe(
                needs.target, needs.link_inputs(), self._host, has_instances=bool(needs.units), is_lenient=False
            )
            is_promised = needs.target.is_closed or any(r.failure and r.is_provided for r in needs.requests)
            self._host.run([] if is_promised else [probe])
            if is_promised or probe.status:
                raise InstError(complaints)
            self._host.warn(f"{complaints}\ninst: {needs.target.name} leaves that to the program that loads it")
