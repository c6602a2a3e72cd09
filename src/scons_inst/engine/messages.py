"""What the user is told about an instance that cannot be made."""

import os
import re
from collections.abc import Collection, Sequence

from scons_inst.cxx.lexing import lex
from scons_inst.engine.asks import likely_caller
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.job import LinkJob
from scons_inst.engine.locate import Context
from scons_inst.engine.placement import names_in
from scons_inst.engine.records import Failure, Fault, Missing, Unit, shown
from scons_inst.names.instance import Instance, instance_of
from scons_inst.render import decode

_OF_A_MODULE = re.compile(r"@([\w.:]+?)(?:::|$)")
_DECLARED_TWICE = re.compile(r"error: (redefinition of|conflicting decl|ambiguating new|functions that differ only)")
_MOST_SHOWN = 5
_MOST_LISTED = 20
_LONGEST_CHAIN = 6


def _row(label: str, text: str) -> str:
    return f"  {label:10} {text}"


def _chain_rows(callers: Sequence[Missing], objects: Sequence[str]) -> list[str]:
    names = [*(caller.name for caller in callers), *objects]
    if len(names) > _LONGEST_CHAIN:
        names[3:-2] = [f"{len(names) - 5} more"]
    return [_row("needed by", name) for name in names]


def _declared(instance: Instance, context: Context, instantiator: Instantiator) -> list[str]:
    """The first line in its class, or in the header, at which its name is followed as a declaration's is."""
    for path in instantiator.locator.headers(instance, context)[:1]:
        outline = instantiator.reads.outline(path)
        named = [found for name in instance.path for found in outline.by_name.get(name, ())]
        classes = [found for found in named if found.is_definition and found.name != instance.path[-1]]
        first = min(map(outline.line_of, classes or named), default=1)
        name = instance.path[-1]
        word = r"operator\b" if name.startswith("operator") else rf"{re.escape(name)}\s*[(;\[=]"
        declaration = re.compile(rf"(?<![\w.>~])(?<!return )(?<!= ){word}")
        lines = lex(decode(instantiator.reads.read(path))).code.split("\n")
        line = next((number for number in range(first, len(lines)) if declaration.search(lines[number])), first)
        return [_row("declared", f"{instantiator.locator.companions.origin(path)}:{line}")]
    return []


def _under_a_condition(instance: Instance, context: Context, instantiator: Instantiator) -> list[str]:
    """A definition in the header itself, which the owner does not get."""
    for path in instantiator.locator.headers(instance, context):
        outline = instantiator.reads.outline(path)
        for found in instantiator.locator.definitions_in(path, instance):
            if conditions := " ".join(outline.conditions_at(found.offset)):
                return [f"  {path}:{outline.line_of(found)} defines it under `{conditions}`; make that true, or else:"]
    return []


def rivals(instance: Instance, files: Sequence[str]) -> list[str]:
    choices = [{instance.template: path if os.path.isabs(path) else f"#{path}"} for path in files]
    return [
        *(_row("defined in", path) for path in files),
        "  nothing favours one; choose with one of these:",
        *(f"    INST_IMPL={choice!r}" for choice in choices),
    ]


def _explanation(failure: Failure, context: Context, instantiator: Instantiator) -> list[str]:
    locator, instance, detail = instantiator.locator, failure.attempt.instance, failure.detail
    files = [locator.companions.origin(path) for path in failure.files]
    attempted = [path for path in dict.fromkeys([*failure.attempt.tried, *failure.attempt.files]) if path]
    tried = [_row("tried", ", ".join(map(locator.companions.origin, attempted)))] if attempted else []
    if module := _OF_A_MODULE.search(instance.template):
        return [f"  it belongs to the C++20 module {module[1]}, which is not searched; define it in that interface"]
    match failure.fault:
        case Fault.NO_DEFINITION:
            folders = [f"{each}/" if each != "." else "the project" for each in locator.searched(instance, context)]
            return [
                *tried,
                *(f"  {folder} is in INST_PATH and holds no C++ file" for folder in locator.empty_folders()),
                *_under_a_condition(instance, context, instantiator),
                f"  no definition found in {', '.join(folders)}",
                "  define it, add its folder to INST_PATH, or name the file in INST_IMPL",
            ]
        case Fault.RIVALS:
            return rivals(instance, files)
        case Fault.DOES_NOT_COMPILE:
            place = f"in {failure.owner.name}" if failure.owner.source else f"with {failure.owner.name}"
            return [
                *(_row("defined in", path) for path in files),
                f"  the definition does not compile for these arguments {place}:\n{detail.rstrip()}",
                "  two files declare the same name; rename one of the two, or put it in a namespace"
                if _DECLARED_TWICE.search(detail)
                else "  include there what it lacks, give the argument type what it needs, or write a specialization",
            ]
        case Fault.NO_SPELLING:
            return [
                *tried,
                f"  no explicit instantiation names it{f': {detail}' if detail else ''}",
                "  put the headers of the template and its arguments on CPPPATH, or instantiate it by hand",
            ]
        case Fault.BY_HAND:
            return [
                f"  {detail} says that it is written by hand, and nothing in the link defines it",
                "  add the source that defines it, or take it out of that file",
            ]
        case Fault.NO_SWITCH:
            return [
                f"  {detail}",
                f"  the tool cannot turn that condition; make it true for {failure.owner.name}",
            ]
        case Fault.UNSURE:
            return [f"  {detail}", "  include the definitions in that source, or let the tool serve its library"]


def failures(every: Sequence[Failure], target: str, units: Sequence[Unit], instantiator: Instantiator) -> str:
    scans = {unit.owner: unit.scan for unit in units}
    blocks, outputs, others = list[str](), set(), []
    for failure in every:
        missing = failure.attempt.missing
        output = failure.detail if failure.fault is Fault.DOES_NOT_COMPILE else None
        if len(blocks) >= _MOST_SHOWN or (output and output in outputs):
            others.append(missing.name)
            continue
        outputs.add(output)
        scan = scans.get(failure.owner) or instantiator.scanner.bare(failure.owner)
        context = instantiator.context(failure.owner, scan)
        rows = [
            *_chain_rows(missing.chain[1:], missing.needed_by),
            *_declared(missing.instance, context, instantiator),
            *_explanation(failure, context, instantiator),
        ]
        blocks.append("\n".join([f"inst: cannot instantiate {missing.name} for {target}", *rows]))
    if others:
        listed = [*others[:_MOST_LISTED], "..."] if len(others) > _MOST_LISTED else others
        blocks.append("\n  ".join([f"inst: {len(others)} more cannot be instantiated for {target}:", *listed]))
    return "\n".join(blocks)


def _plain_symbol(symbol: str, unit: Unit, target: str, instantiator: Instantiator) -> str:
    name = names_in(symbol)[-1]
    caller = likely_caller(unit, (name,))
    context = instantiator.context(unit.owner, unit.scan)
    files = list(dict.fromkeys(path for _, path in instantiator.locator.defining_plain(symbol, context)))
    return "\n".join(
        [
            f"inst: undefined reference to `{shown(symbol)}' in {target}",
            *(_chain_rows(caller.chain, caller.needed_by) if caller else [_row("needed by", unit.owner.name)]),
            *(_row("defined in", path) for path in files),
            "  it is not a template, so it cannot be generated",
            "  add that source, or a library made from it"
            if files
            else "  define it, or add the source or library that does",
        ]
    )


def complaints(
    job: LinkJob,
    units: Sequence[Unit],
    every: Collection[Failure],
    undefined: frozenset[str],
    instantiator: Instantiator,
) -> str:
    """About the instances that are still missing, and the plain names that only generated code needs."""
    fatal = [each for each in every if each.is_fatal]
    standing = [
        e for e in every if e.attempt.missing.is_provided or not undefined.isdisjoint(e.attempt.missing.symbols)
    ]
    texts = [failures(fatal or standing, job.name, units, instantiator)] if fatal or standing else []
    if not fatal and not job.link.is_shared and not job.is_archive:
        users = [module for module in instantiator.inputs.modules if module.undefined & undefined]
        for symbol in sorted(undefined):
            if not instance_of(symbol) and not any(symbol in module.undefined for module in users):
                makers = [unit for unit in units if unit.module and symbol in unit.module.undefined]
                texts += [_plain_symbol(symbol, unit, job.name, instantiator) for unit in makers[:1]]
    return "\n".join(texts[:10])
