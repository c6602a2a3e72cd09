"""The compiles of a plan: the object to link, and those that are only looked at."""

import functools
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from scons_inst.binary import trim
from scons_inst.binary.assembly import Assembly
from scons_inst.binary.graph import Graph, graph_of
from scons_inst.binary.module import Module
from scons_inst.binary.reach import Contents, contents_of
from scons_inst.cache.compiles import Compilation, Compiled, Compiler, Product, Task
from scons_inst.cache.reads import Reads
from scons_inst.cxx.source_text import SourceText
from scons_inst.engine import copies, cutting, placement
from scons_inst.engine.copies import Copier, Numbering
from scons_inst.engine.job import in_place_path
from scons_inst.engine.records import Guard, Layout, Owner, Plan, Scan, Unit
from scons_inst.engine.scanner import Scanner
from scons_inst.errors import InstError
from scons_inst.names.instance import Form, instance_of
from scons_inst.names.spelling import Spelling
from scons_inst.render import decode
from scons_inst.toolchain import diagnostics

SECTIONS = ("-ffunction-sections", "-fdata-sections")
# These keep GCC from folding a static variable that nothing left in a skeleton writes, or dropping an unused one.
_KEEP_VARIABLES = ("-fno-ipa-reference-addressable", "-fno-toplevel-reorder")
# The link may take a plain function from another object, where it has other code. Callers must not rely on this one's.
_KEEP_THE_ABI = ("-fno-ipa-ra", "-fno-ipa-stack-alignment")
_FIRST_GCC_THAT_KEEPS = 9
_FIRST_GCC_WITH_DUMPBASE = 11
_MODULE_DECLARATION = re.compile(r"^(?:export +)?module +([\w.:]+) *;", re.MULTILINE)
_PROFILE = re.compile(r"--coverage|-ftest-coverage|-fbranch-probabilities|-fprofile-(arcs|generate|use).*")
# A skeleton uses less of what it declares than the source does, and a file of definitions is not written as a header.
_QUIET = "unused-function unused-variable unused-const-variable unused-macros redundant-decls mismatched-tags"
_QUIET_IN_GCC = "subobject-linkage"
_QUIET_IN_CLANG = (
    "unknown-warning-option header-hygiene unneeded-internal-declaration unused-member-function unused-template"
    " weak-template-vtables undefined-var-template undefined-func-template instantiation-after-specialization"
    " undefined-internal undefined-inline gnu-line-marker"
)
# With these, code does not depend on whether the compiler has seen a callee's body, and constants have labels.
_STEADY = ("-O0", "-g0", "-w", "-fno-verbose-asm", "-fno-lto", "-fno-stack-protector", *SECTIONS)
_STEADY_IN_GCC = ("-fnon-call-exceptions", "-fno-ipa-stack-alignment")
_STEADY_IN_CLANG = ("-fPIC", "-fsemantic-interposition")
# Clang calls another variant of a constructor once it has seen the body.
_NO_ALIASES = ("-Xclang", "-mno-constructor-aliases")
_FIRST_CLANG_TRIED = 16


class Purpose(Enum):
    LINK = "objects that complete a link; they override -fno-implicit-templates"
    LIST = "objects that only show what a list must hold; they need no -g"
    RESCUE = "the user's own object, for a source that does not compile without definitions"


class Unchecked(InstError):
    """A source that is compiled only to be looked at does not compile."""


def _refuse_a_module_unit(plan: Plan) -> None:
    """A copy would declare the module a second time, and overwrite its compiled interface."""
    owner = plan.owner
    if declaration := _MODULE_DECLARATION.search(owner.text.code):
        files = ", ".join(each.path for each in plan.definitions) or "the definitions"
        raise InstError(
            f"inst: {owner.name} is a unit of the C++20 module {declaration[1]}, and such a source cannot be copied\n"
            f"  include {files} in it"
        )


def explicit_lines(plan: Plan) -> list[str]:
    return sorted({attempt.spelling.line for attempt in plan.spelt if attempt.spelling})


def _named_by_own_code(graph: Graph, own: Module) -> set[str]:
    own_code = [piece for piece in graph.pieces if not (piece.is_shared and own.defined.isdisjoint(piece.names))]
    return {name for piece in own_code for name in piece.references}


def shows_what_is_asked(graph: Graph, own: Module) -> bool:
    """Not if the compiler has folded a constant, or inlined a function, that the source's own object lacks."""
    asked = {symbol for symbol in own.undefined if symbol in graph.defined or instance_of(symbol)}
    return asked <= _named_by_own_code(graph, own)


@dataclass(frozen=True)
class Recipe:
    """All that makes a whole owner's compile, apart from its own text and command."""

    layout: Layout
    guards: Mapping[str, Guard]
    lines: Sequence[str]
    is_tried_whole: bool
    reason: str
    uses_base_file: bool

    @staticmethod
    def of(plan: Plan, scan: Scan, guards: Mapping[str, Guard]) -> "Recipe":
        reason, uses_base_file = "" if plan.is_tried_whole else plan.reason, Scanner.uses_base_file(scan.after)
        return Recipe(scan.layout, guards, explicit_lines(plan), plan.is_tried_whole, reason, uses_base_file)

    @property
    def as_json(self) -> dict[str, Any]:
        guards = {symbol: [guard.keyword, guard.spelling.declaration] for symbol, guard in self.guards.items()}
        return vars(self) | {"layout": self.layout.as_json, "guards": guards}

    @staticmethod
    def from_json(stored: dict[str, Any]) -> "Recipe":
        guards = {symbol: Guard(keyword, Spelling(text)) for symbol, (keyword, text) in stored["guards"].items()}
        return replace(Recipe(**stored), layout=Layout.from_json(stored["layout"]), guards=guards)


class Objects:
    def __init__(self, reads: Reads, compiler: Compiler, copier: Copier, purpose: Purpose = Purpose.LINK) -> None:
        self._reads = reads
        self._compiler = compiler
        self._copier = copier
        self._purpose = purpose
        self._graph = functools.lru_cache(maxsize=1)(graph_of)

    def quiet_flags(self, owner: Owner) -> list[str]:
        names = f"{_QUIET} {_QUIET_IN_CLANG if self._copier.is_clang(owner) else _QUIET_IN_GCC}".split()
        flags = [f"-Wno-{name}" for name in names]
        # The helper templates use what C++98 has only as an extension.
        return [*flags, "-w"] if owner.command.is_cxx98 else flags

    def steady_flags(self, owner: Owner) -> list[str]:
        toolchain = self._compiler.toolchain(owner.command.users)
        if toolchain.is_clang:
            return [*_STEADY, *_STEADY_IN_CLANG, *(_NO_ALIASES if toolchain.version >= _FIRST_CLANG_TRIED else ())]
        return [*_STEADY, *_STEADY_IN_GCC[: 2 if toolchain.version >= _FIRST_GCC_THAT_KEEPS else 1]]

    def _keeps_variables(self, owner: Owner) -> bool:
        toolchain = self._compiler.toolchain(owner.command.users)
        return not toolchain.is_clang and toolchain.version >= _FIRST_GCC_THAT_KEEPS

    def may_fold_variables(self, owner: Owner) -> bool:
        """Whether its objects may lack references that the text has."""
        return owner.command.is_optimised and not self._keeps_variables(owner)

    def _flags_against_the_optimiser(self, owner: Owner) -> list[str]:
        """GCC must not take a skeleton for the whole source."""
        if not owner.command.is_optimised or self._copier.is_clang(owner):
            return []
        flags = [*_KEEP_VARIABLES, *_KEEP_THE_ABI] if self._keeps_variables(owner) else [_KEEP_THE_ABI[0]]
        if owner.source and self._reads.has_local_vtables(owner.source.object):
            # It would rule out the file-local classes that only a cut body constructs.
            flags.append("-fno-devirtualize")
        return flags

    def _profile_flags(self, owner: Owner, users_object: str) -> list[str]:
        """With these, GCC's notes and counts go by the name of the user's object, where gcov looks for them."""
        toolchain = self._compiler.toolchain(owner.command.users)
        if toolchain.is_clang or toolchain.version < _FIRST_GCC_WITH_DUMPBASE or not owner.command.options(_PROFILE):
            return []
        # The seed gives one stamp to the compiles for several programs.
        return ["-dumpbase", os.path.join(".", os.path.splitext(users_object)[0]), f"-frandom-seed={users_object}"]

    def compilation(
        self,
        plan: Plan,
        scan: Scan,
        guards: Mapping[str, Guard],
        *,
        lines: Sequence[str] | None = None,
        flags: Sequence[str] | None = None,
        product: Product = Product.OBJECT,
    ) -> Compilation:
        """With `flags`, one that is only looked at."""
        _refuse_a_module_unit(plan)
        if plan.keeps_bodies and flags is None:
            return self.of_the_whole(plan.owner, Recipe.of(plan, scan, guards), plan.baseline)
        owner = placement.without_instruments(plan.owner)
        if plan.keeps_bodies or cutting.objection(scan.before):
            text, is_numbered = owner.text, True
        else:
            is_numbered = Scanner.uses_its_place(owner, scan.after) or copies.has_early(guards)
            text = owner.text.skeleton_with_lines if is_numbered else owner.text.skeleton
        if is_numbered and owner.source:
            self._reads.digest(owner.source.path)
        if flags is None:
            flags = [*SECTIONS, *self._flags_against_the_optimiser(owner)]
            flags += ["-g0"] if self._purpose is Purpose.LIST else []
        return self._copier.compilation(
            owner,
            text,
            scan.layout,
            numbering=Numbering(owner.path) if is_numbered else None,
            product=product,
            flags=[*self.quiet_flags(owner), *flags, *self._implicit_templates(owner)],
            guards=guards,
            lines=explicit_lines(plan) if lines is None else lines,
            base_file=owner.path if "__BASE_FILE__" in text.text or Scanner.uses_base_file(scan.after) else "",
        )

    def _implicit_templates(self, owner: Owner) -> list[str]:
        is_overridden = self._purpose is Purpose.LINK and "-fno-implicit-templates" in owner.command.arguments
        return ["-fimplicit-templates"] if is_overridden else []

    def of_the_whole(self, owner: Owner, recipe: Recipe, baseline: SourceText | None = None) -> Compilation:
        """It is for the caller to note that the object rests on the bodies of the owner's functions."""
        flags, written_as = list(SECTIONS if recipe.is_tried_whole else ()), ""
        if owner.source and not recipe.is_tried_whole:
            flags += _KEEP_THE_ABI if self._keeps_variables(owner) else ()
            flags += self._profile_flags(owner, owner.source.object)
            written_as = in_place_path(self._compiler.folder, owner.source.object)
        text = baseline or owner.text
        compilation = self._copier.compilation(
            owner,
            text,
            recipe.layout,
            numbering=Numbering(owner.path),
            flags=[*flags, *self._implicit_templates(owner)],
            guards=recipe.guards,
            lines=recipe.lines,
            reason=recipe.reason,
            base_file=owner.path if recipe.uses_base_file or "__BASE_FILE__" in text.text else "",
            written_as=written_as,
        )
        return replace(compilation, quiet_flags=self.quiet_flags(owner))

    def to_compare(self, owner: Owner, layout: Layout, lines: Sequence[str]) -> Compilation:
        """The whole source with its definitions. Sections of their own would change an optimised function's jumps."""
        return self._copier.compilation(
            owner,
            owner.text,
            layout,
            numbering=Numbering(owner.path),
            product=Product.OBJECT_TO_COMPARE,
            flags=() if owner.command.is_optimised else SECTIONS,
            lines=lines,
            base_file=owner.path if "__BASE_FILE__" in owner.text.text else "",
        )

    @staticmethod
    def _checked(compiled: Compiled, plan: Plan) -> Compiled:
        if compiled.status:
            output = diagnostics.for_user(compiled.output, compiled.source)
            raise Unchecked(
                f"inst: cannot check the instances of {plan.owner.name}, which do not compile at -O0:\n{output}"
            )
        return compiled

    def unoptimised(self, plan: Plan, scan: Scan, guards: Mapping[str, Guard]) -> Task[Compiled]:
        compiled = yield self.compilation(plan, scan, guards, flags=["-O0", "-g0", "-w", "-fno-lto", *SECTIONS])
        return self._checked(compiled, plan)

    def assembly(self, plan: Plan, scan: Scan, guards: Mapping[str, Guard]) -> Task[Assembly]:
        flags = self.steady_flags(plan.owner)
        compiled = yield self.compilation(plan, scan, guards, flags=flags, product=Product.ASSEMBLY)
        return Assembly(decode(self._checked(compiled, plan).read()))

    def contents(self, unit: Unit, linked_earlier: frozenset[str], wanted: Sequence[str] | None) -> Task[Contents]:
        """From the references before optimisation, which the unit's own object may show already."""
        plan, owner, compiled = unit.plan, unit.owner, unit.compiled
        assert compiled
        has_no_sections = plan.is_in_place and not plan.is_tried_whole
        may_inline = self.may_fold_variables(owner)
        if has_no_sections or may_inline:
            compiled = yield from self.unoptimised(plan, unit.scan, unit.guards)
            # The object that is linked may have inlined its own copies of these.
            linked_earlier = frozenset()
        path = compiled.path
        # An object for LTO holds no code to read, so the unoptimised one stands in for it.
        linked = path if placement.is_lto(owner) or not unit.compiled else unit.compiled.path

        def compute() -> dict[str, list[str]]:
            optimised = graph_of(linked) if may_inline else None
            return vars(contents_of(self._graph(path), linked_earlier, wanted and frozenset(wanted), optimised))

        return Contents(**self._compiler.remembered(compiled, (sorted(linked_earlier), wanted, may_inline), compute))

    def still_asks(self, compiled: Compiled, own: Module) -> bool:
        """Whether the source's code, compiled with the definitions, names each function that its own object lacks."""
        functions = sorted(
            each for each in own.undefined if (found := instance_of(each)) and found.form is Form.FUNCTION
        )

        def compute() -> bool:
            return _named_by_own_code(self._graph(compiled.path), own).issuperset(functions)

        return bool(self._compiler.remembered(compiled, ("still asks", functions), compute))

    def untrimmed(self, compiled: Compiled) -> str:
        return self._compiler.write(f"{compiled.stem}.o", compiled.read())

    def trimmed(self, compiled: Compiled, wanted: Sequence[str] | None) -> str:
        """The object with nothing in use but its instances."""
        path = f"{compiled.stem}.o"

        def write() -> str:
            data = trim.only_instances(self._graph(compiled.path), wanted and frozenset(wanted))
            return self._reads.peek(self._compiler.write(path, data))

        if self._compiler.remembered(compiled, ("trimmed", wanted), write) != self._reads.peek(path):
            write()
        return path
