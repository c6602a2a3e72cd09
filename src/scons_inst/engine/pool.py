"""Several programs served in one go, so that shared headers are parsed once and a shared instance is compiled once.

Each program gets its own copy of the objects, and its own record. A program that might behave differently for
what the others need is left out, and is then served by itself.
"""

import os
import shutil
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from scons_inst.cxx.outline import Outline
from scons_inst.engine import closure
from scons_inst.engine.dormant import Dormant
from scons_inst.engine.facts import Facts
from scons_inst.engine.harm import foreign_requests, is_unharmed
from scons_inst.engine.host import Host, Target
from scons_inst.engine.needs import Needs
from scons_inst.engine.probe import Trial, trials
from scons_inst.engine.recipes import Recipes
from scons_inst.engine.record import Record, tidy_folder
from scons_inst.engine.request import Request
from scons_inst.engine.shadows import refuse_shadows
from scons_inst.engine.supply import may_lack_instances
from scons_inst.engine.unit import Party, Unit
from scons_inst.engine.workshop import Style

_MOST_GROUPS_FOR_EACH_PROGRAM = 2


def _group_by_who_needs(asked: Mapping[Needs, Sequence[Request]]) -> None:
    """Where it is cheap, instances share a source only if the same programs need them."""
    askers: dict[str, list[str]] = defaultdict(list)
    for needs, requests in asked.items():
        for request in requests:
            askers[request.instance.signature].append(needs.target.name)
    contexts = {request.context for requests in asked.values() for request in requests}
    is_light = all(context.is_light for context in contexts)
    if is_light and len(set(map(tuple, askers.values()))) <= _MOST_GROUPS_FOR_EACH_PROGRAM * len(asked):
        for requests in asked.values():
            for request in requests:
                request.group = repr(askers[request.instance.signature])


def _keep_apart_what_calls_back(needs: Needs, requests: Sequence[Request], common: set[str]) -> None:
    """An instance for a class whose members this program alone defines would not link into the others."""
    own = {needs.inputs.path(module): " ".join(module.strong) for module in needs.inputs.loaded if not module.member}
    for request in requests:
        words = [f"_ZN{len(word)}{word}" for word in request.instance.argument_words]
        request.group += "".join(
            path for path, symbols in own.items() if path not in common and any(word in symbols for word in words)
        )


def _defines_templates_of(outline: Outline, words: frozenset[str]) -> bool:
    return any((d.qualifier[-1] if d.qualifier else d.name) in words for d in outline.template_definitions)


def _files_of_others(needs: Needs, units: Sequence[Unit]) -> set[str]:
    """The headers and definitions that no instance of this program can depend on."""
    mine = set(needs.requests)
    parties: list[Party] = [party for unit in units for party in unit.parties]
    own = [party for party in parties if not mine.isdisjoint(party.requests)]
    files = {path for party in own for path in party.scene.files}
    others = {path: outline for party in parties for path, outline in party.scene.added.items() if path not in files}
    declared = frozenset(name for party in own for outline in party.scene.files.values() for name in outline.by_name)
    if any(_defines_templates_of(outline, declared) for outline in others.values()) and not all(p.switch for p in own):
        return set()
    return {path for party in parties for path in party.scene.files} - files


def _own_files(needs: Needs) -> set[str]:
    sources = [path for source in needs.target.all_sources for path in (source.path, source.object)]
    return {*sources, *map(needs.inputs.path, needs.inputs.modules), *needs.target.specializations}


def _copied(path: str, target: Target, facts: Facts) -> str:
    copy = os.path.join(target.folder, os.path.basename(path))
    if copy != path:
        for suffix in (".o", ".cpp"):
            shutil.copyfile(path.removesuffix(".o") + suffix, copy.removesuffix(".o") + suffix)
        facts.library.digests.pop(copy, None)
    return copy


def _libraries_of(target: Target) -> object:
    """Equal for targets whose links read the same libraries, and keep all their own code."""
    others = [path for path in target.inputs if not path.endswith(".o")]
    return target if target.link.drops_unused_code else (target.link.words, *others)


def _surveyed(targets: Sequence[Target], host: Host, facts: Facts) -> list[Needs]:
    """One probe finds the libraries for all that have the same ones. Symbol tables tell the rest."""
    firsts = {_libraries_of(target): target for target in reversed(targets)}
    probed = dict(zip(firsts.values(), trials(list(firsts.values()), host, facts), strict=True))
    links = []
    for target in targets:
        first = firsts[_libraries_of(target)]
        trial = probed[first]
        if first is not target:
            trial = Trial(trial.status, [], [*target.inputs, *(p for p in trial.files if p not in first.inputs)])
        refuse_shadows(target, trial.files, facts)
        if not trial.status and (first is not target or may_lack_instances(trial)):
            links.append(Needs(target, trial, host, facts, is_probed=first is target))
    return links


def _record_if_complete(needs: Needs, settings: str, facts: Facts) -> Record | None:
    """Spares a program its own probe. With archives, only the linker knows whether their order suffices."""
    has_archives = any(module.member and not needs.inputs.is_system(module) for module in needs.inputs.modules)
    if has_archives or any(symbol.startswith("_Z") for symbol in needs.undefined):
        return None
    own = Facts(facts.disk, facts.library)
    own.digests(needs.inputs.files)
    record = Record(settings, list(needs.target.inputs), {})
    tidy_folder(needs.target.folder, record, ())
    record.save(needs.target.folder, own)
    return record


def supply_together(digests: Mapping[Target, str], host: Host, facts: Facts) -> dict[Target, Record]:
    """The records of those targets that could be served together. `digests` are of their settings."""
    targets = [target for target in digests if not any(source.rescued_with for source in target.all_sources)]
    for target in targets:
        os.makedirs(target.folder, exist_ok=True)
    links = _surveyed(targets, host, facts)
    complete = {n.target: record for n in links if (record := _record_if_complete(n, digests[n.target], facts))}
    links = [needs for needs in links if needs.asking_sources()]
    return complete | (_together(links, digests, host, facts) if len(links) > 1 else {})


def _together(links: list[Needs], digests: Mapping[Target, str], host: Host, facts: Facts) -> dict[Target, Record]:
    uses = Counter(path for needs in links for path in needs.target.inputs)
    shop = closure.workshop(links, host, facts, Style(is_pooled=True, private={p for p in uses if uses[p] == 1}))
    loop = closure.Closure(links, host, shop)
    shop.contexts.of_sources([source for needs in links for source in needs.asking_sources()])
    while True:
        asked = {needs: requests for needs in loop.links if (requests := needs.new_requests(shop))}
        loop.links = [needs for needs in loop.links if loop.builder.are_free(asked.get(needs, []))]
        asked = {needs: asked[needs] for needs in loop.links if needs in asked}
        if not asked or len(loop.links) < 2:
            break
        _group_by_who_needs(asked)
        for needs, requests in asked.items():
            _keep_apart_what_calls_back(needs, requests, {path for path in uses if uses[path] == len(links)})
        shop.compiler.others = len(loop.links) - 1
        shop.compiler.name = loop.links[0].target.name
        loop.build([request for requests in asked.values() for request in requests])
    everyones = set[str]().union(*map(_own_files, links))
    notes, records = dict(facts.notes), {}
    dormant, recipes = Dormant(loop.builder, shop.compiler), Recipes(shop.compiler, facts)
    for needs in loop.links if not asked else ():
        target, others = needs.target, everyones - _own_files(needs)
        is_served = is_unharmed(needs, loop.builder, others) and not loop.complaints(needs)
        first = dormant.objects(needs, foreign_requests(needs)) if is_served else None
        if first is not None:
            made = {*first, *(unit.compiled.object for unit in needs.units)}
            inputs = [_copied(path, target, facts) if path in made else path for path in first + needs.link_inputs()]
            record = records[target] = Record.of(digests[target], inputs, target, facts)
            recipes.save(needs, first)
            others |= _files_of_others(needs, loop.builder.units)
            record.notes = {key: answer for key, answer in notes.items() if key.partition(":")[2] not in others}
            record.notes |= {f"file:{path}": digest for path, digest in record.generated.items()}
    for target, record in records.items():
        record.save(target.folder, facts)
        tidy_folder(target.folder, record, shop.compiler.stems)
    return records
