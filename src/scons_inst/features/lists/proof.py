"""A list is compiled as the project will compile it, and its code is compared with what each owner gives."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scons_inst.binary.assembly import Assembly
from scons_inst.binary.module import Kind
from scons_inst.cache.compiles import Compiled, Product, Task
from scons_inst.cxx.source_text import SourceText
from scons_inst.engine import merge
from scons_inst.engine.compare import compare
from scons_inst.engine.copies import Numbering
from scons_inst.engine.placement import without_instruments
from scons_inst.engine.records import Layout, Owner, shown
from scons_inst.errors import InstError
from scons_inst.features.lists.survey import Part
from scons_inst.features.plain import PlainSpellings
from scons_inst.names.instance import Instance
from scons_inst.names.spelling import Spelling
from scons_inst.names.typenames import tidy
from scons_inst.render import decode
from scons_inst.toolchain import diagnostics


@dataclass(frozen=True)
class Proof:
    fault: str = ""
    """Why the text will not do. Empty if it will."""
    culprits: tuple[Part, ...] = ()
    """The parts whose code differs. None is known if the text does not compile."""
    output: str = ""
    """The compiler's, in that case."""
    assembly: Assembly | None = None
    compared: frozenset[str] = frozenset()


def as_owner(parts: Sequence[Part], path: str, text: str) -> Owner:
    """A file at `path`, which is compiled with the options of the first part's target."""
    return without_instruments(Owner(path, path, SourceText(text), parts[0].engine.job.read_command()))


def compile_text(parts: Sequence[Part], path: str, text: str) -> Task[Compiled]:
    engine, owner = parts[0].engine, as_owner(parts, path, text)
    flags, numbering = engine.objects.steady_flags(owner), Numbering(path)
    return (
        yield engine.copier.compilation(
            owner, owner.text, Layout(), numbering=numbering, product=Product.ASSEMBLY, flags=flags
        )
    )


def judge(parts: Sequence[Part], assembly: Assembly) -> Proof:
    comparisons = {part: compare(part.reference.assembly, part.reference.roots, assembly) for part in parts}
    compared = frozenset[str]().union(*(each.compared for each in comparisons.values()))
    if culprits := tuple(part for part in parts if comparisons[part].different):
        return Proof(f"{comparisons[culprits[0]]} than in {culprits[0].unit.owner.name}", culprits)
    engines = list(dict.fromkeys(part.engine for part in parts))
    for symbol in (each for each in assembly.symbols if assembly.bindings[each] == "globl"):
        definers = [each for engine in engines for each in engine.inputs.definers(symbol) if symbol in each.strong]
        if objects := [each for each in definers if each.kind is Kind.OBJECT and not each.member]:
            return Proof(f"it would define {shown(symbol)}, as {objects[0].label} does")
    targets = [engine.instantiator.holders for engine in engines]
    references = [part.reference for part in parts]
    fault = merge.extra_start_up(assembly, references, lambda guard: all(each.links(guard) for each in targets))
    return Proof(fault, assembly=assembly, compared=compared)


def by_command(parts: Sequence[Part]) -> list[list[Part]]:
    """Variants of a target each compile the list with their own options."""
    groups = defaultdict(list)
    for part in parts:
        groups[part.engine.job.read_command()].append(part)
    return list(groups.values())


def judge_in_other_variants(parts: Sequence[Part], path: str, text: str, first: Proof) -> Task[Proof]:
    """`first` is the proof for those that have the first part's options."""
    for group in by_command(parts)[1:] if not first.fault else ():
        compiled = yield from compile_text(group, path, text)
        verdict = failed_to_compile(compiled, path) if compiled.status else judge(group, read(compiled))
        if verdict.fault:
            return verdict
    return first


def failed_to_compile(compiled: Compiled, path: str) -> Proof:
    errors = diagnostics.errors_in(compiled.output, path)
    output = diagnostics.for_user(compiled.output, compiled.source)
    return Proof(f"it does not compile: {errors[0].message}", output=output)


def worked(parts: Sequence[Part]) -> list[tuple[Spelling, Instance]]:
    """The spellings of their instances and guards, as the engine has compiled them."""
    guards = [(guard.spelling, instance) for part in parts for guard, instance in part.guards]
    return [*guards, *(pair for part in parts for pair in part.spellings)]


def askers(parts: Sequence[Part]) -> dict[Spelling, tuple[Instance, str]]:
    return {spelling: (each, part.unit.owner.text.code) for part in parts for spelling, each in worked([part])}


def instance_lines(parts: Sequence[Part], plain: PlainSpellings) -> dict[str, Instance]:
    """Sorted by template and instance. A line for a whole class rules out lines for its members."""
    pairs = [pair for part in parts for pair in part.spellings]
    whole = {instance.class_name for spelling, instance in pairs if spelling.is_whole_class}
    by_instance: dict[tuple[str, str, bool], tuple[str, Instance]] = {}
    for spelling, instance in pairs:
        if spelling.is_whole_class or instance.scope not in whole or instance.has_own_arguments:
            key = (tidy(instance.signature), instance.overload, spelling.is_whole_class)
            by_instance.setdefault(key, (plain.of(spelling).line, instance))
    order = sorted(by_instance, key=lambda key: (by_instance[key][1].template, key))
    return dict(by_instance[key] for key in order)


def reject_spellings(parts: Sequence[Part], plain: PlainSpellings, text: str, compiled: Compiled, path: str) -> bool:
    """Whether the errors stand on lines that have another spelling to go back to."""
    lines = text.split("\n")
    rejected = {lines[error.own_line - 1] for error in diagnostics.errors_in(compiled.output, path) if error.own_line}
    spellings = {each for each, _ in worked(parts) if any(plain.of(each).declaration in line for line in rejected)}
    return any([plain.reject(each) for each in spellings])  # noqa: C419


def read(compiled: Compiled) -> Assembly:
    return Assembly(decode(compiled.read()))


def refuse_two_meanings(files: Sequence[tuple[Sequence[Part], Proof]], path: str) -> None:
    """Of programs that share a list. A linker keeps one copy of a symbol, whichever file that is in."""
    for (parts, _), (others, verdict) in itertools.permutations(files, 2):
        assembly, engines = verdict.assembly, {other.engine for other in others}
        assert assembly
        for part in parts:
            reference = part.reference
            if part.engine in engines:
                continue
            roots = sorted(
                s for s in reference.assembly.reached(reference.roots) if s in assembly and s in assembly.bindings
            )
            if different := compare(reference.assembly, roots, assembly).different:
                raise InstError(
                    f"inst: {shown(different)} has one meaning in {part.engine.job.name} and another in"
                    f" {others[0].engine.job.name}, so they cannot share {path}\n  give each its own INST_FILE"
                )
