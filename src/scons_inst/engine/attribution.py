"""A file of definitions changes a source's object. Is that because the source uses it?

    static Banner banner;                                         // runs whoever reads the file
    inline int level(int) { return 5; }                           // may take a call from the source
    template <> struct Width<long> { enum { value = 8 }; };       // is a use, if the source comes to it
    template <class T> bool Plugin<T>::known = enrol<T>();        // and so is this

Two more compiles tell them apart. That of the file by itself shows what it starts unasked. That of the source with the
file less its specializations shows what the rest does.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from scons_inst.binary.assembly import Assembly
from scons_inst.binary.comparison import Difference, changed_among, difference, is_comparable
from scons_inst.cache.compiles import Compilation, Compiled, Product, Task
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.outline import Unbalanced
from scons_inst.cxx.preprocessed import FIRST_MARK, MAIN, FileText
from scons_inst.cxx.source_text import SourceText
from scons_inst.cxx.unspecialized import (
    Removal,
    compilable,
    with_files_edited,
    with_only_templates,
    with_unavailable_variables,
)
from scons_inst.engine import compare
from scons_inst.engine.inert import is_new_name
from scons_inst.engine.instantiator import Instantiator
from scons_inst.engine.objects import Unchecked
from scons_inst.engine.placement import without_instruments
from scons_inst.engine.records import END, Insertion, Layout, Owner, Plan, Scan, Switch
from scons_inst.render import decode
from scons_inst.toolchain import diagnostics

_EXPLICIT_INSTANTIATION = re.compile(r"(?:^|[;}])\s*template\s++(?!<)")


def _what_differs(pair: Sequence[Compiled]) -> str:
    found = difference(pair[0].read(), pair[1].read())
    return found.changed or found.added


@dataclass(frozen=True)
class Attribution:
    instantiator: Instantiator
    without: tuple[Plan, Scan]
    including: tuple[Plan, Scan]

    @property
    def _owner(self) -> Owner:
        return without_instruments(self.without[0].owner)

    @property
    def _added(self) -> list[FileText]:
        return [text for text in self.including[1].after.beyond(self.without[1].after) if text.path != MAIN]

    def _by_itself(self) -> Task[Assembly | None]:
        """The added files after their headers, with nothing of the source's. None if they do not compile so."""
        added = [text for text in self._added if not text.is_standard]
        has_plain_code = any(not found.is_template for text in added for found in text.outline.declarations)
        if not has_plain_code and not any(_EXPLICIT_INSTANTIATION.search(text.code) for text in added):
            # What starts then is the doing of the headers, and so of a source that reads them.
            return Assembly("")
        compiled = yield self._files_alone(Product.ASSEMBLY)
        return None if compiled.status else Assembly(decode(compiled.read()))

    @property
    def _whole(self) -> Compilation:
        return self.instantiator.objects.to_compare(self._owner, self.including[1].layout, ())

    def _files_alone(self, product: Product) -> Compilation:
        files = self.including[0].extra[len(self.without[0].extra) :]
        paths = dict.fromkeys([*(each.header for each in files), *(each.path for each in files)])
        switches = tuple(Switch(macro, True, FIRST_MARK) for each in files for macro in each.switches)
        layout, owner = Layout(switches, tuple(Insertion(path, END) for path in paths)), self._owner
        flags = self.instantiator.objects.steady_flags(owner)
        copier = self.instantiator.copier
        return copier.compilation(owner, SourceText(""), layout, numbering=None, product=product, flags=flags)

    def _edited(self, whole: Compilation, edits: Sequence[Callable[[str, str], str]]) -> Task[list[Compilation]]:
        """One for each edit of the added files. Empty if they cannot be edited."""
        known = dict.fromkeys((text.path for text in self._added if not text.is_installed), "")
        known |= {text.path: text.code for text in self.without[1].after.texts if text.path in known}
        output = yield replace(whole, product=Product.PREPROCESSED)
        if output.status:
            return []
        code, logical = compilable(decode(output.read())), self.instantiator.reads.disk.logical
        try:
            texts = [with_files_edited(code, lambda name: known.get(logical(name)), edit) for edit in edits]
        except (Unbalanced, RecursionError):
            return []
        return [Compilation(whole.command.without_forced_includes(), text, (), whole.product) for text in texts]

    def _less_and_with_specializations(self, whole: Compilation, *, drops_their_users: bool) -> Task[list[Compiled]]:
        """Two objects. Empty if the added files do not compile without their specializations."""
        old, added = self.without[1].after, [text for text in self._added if not text.is_installed]
        declared = [found for text in added for found in text.outline.declarations if found.kind is not Kind.ALIAS]
        names = {found.name for found in declared if not found.qualifier and is_new_name(found.name, old)}
        removals = [Removal(names, of_specializations, drops_their_users) for of_specializations in (True, False)]
        objects = []
        for compilation in (yield from self._edited(whole, [each.applied_to for each in removals])):
            objects.append((yield compilation))
            if objects[-1].status:
                return []
        return objects

    def _specialized_variable(self, generic: Compiled, specialized: Compiled, new: Assembly) -> str:
        """One that the source names, so that it gets the generic one without the specialization."""
        [first], [second] = (self.instantiator.reads.modules(each.path, noted=False) for each in (generic, specialized))
        return min((first.defined - first.strong) & second.strong & new.variables, default="")

    def _named_variable(self) -> Task[str]:
        """A specialized one that the source names. Without a generic definition, no object shows that."""
        declared = [found for text in self._added for found in text.outline.declarations]
        names = [found.name for found in declared if found.is_specialization and found.kind is Kind.VARIABLE]
        for compilation in (yield from self._edited(self._whole, [with_unavailable_variables])) if names else ():
            compiled = yield replace(compilation, product=Product.MESSAGES)
            added, logical = {text.path for text in self._added}, self.instantiator.reads.disk.logical
            for error in diagnostics.errors_in(compiled.output, ""):
                if "is unavailable" in error.message and logical(error.file) not in added:
                    return next((name for name in names if name in error.message), names[0])
        return ""

    def _also_by_the_source(self, symbols: Sequence[str]) -> Task[str]:
        """Of instances that the files start by themselves: one that the source starts once they have ceased to."""
        made = []
        for whole in (self._whole, self._files_alone(Product.OBJECT_TO_COMPARE)):
            for compilation in (yield from self._edited(whole, [with_only_templates])):
                compiled = yield compilation
                modules = [] if compiled.status else self.instantiator.reads.modules(compiled.path, noted=False)
                made += [module.defined.intersection(symbols) for module in modules]
        return min(made[0] - made[1], default="") if made[1:] else ""

    def _use(self, without: Compiled, including: Compiled) -> Task[str]:
        objects = self.instantiator.objects
        old = yield from compare.whole_assembly(objects, *self.without)
        new = yield from compare.whole_assembly(objects, *self.including)
        alone = yield from self._by_itself()
        anyway = {*alone.started(), *alone.in_tables} if alone else set()
        started = compare.started_unasked(old, new, *self.including)
        if registered := [each for each in started if each not in anyway]:
            return registered[0]
        if started and (symbol := (yield from self._also_by_the_source(started))):
            return symbol
        if without.status or not is_comparable(without.path):
            return compare.changed_code(old, new)
        pair = yield from self._less_and_with_specializations(self._whole, drops_their_users=False)
        pair = pair or (yield from self._less_and_with_specializations(self._whole, drops_their_users=True))
        generic, specialized = pair or (without, including)
        if changed := changed_among(without.read(), generic.read(), specialized.read()):
            return changed
        if variable := self._specialized_variable(generic, specialized, new) or (yield from self._named_variable()):
            return variable
        if pair and (not _what_differs(pair) or (alone and anyway <= old.started())):
            return _what_differs(pair)
        # The file's own initialisers may use the specializations, or be among them.
        pair = yield from self._less_and_with_specializations(self._whole, drops_their_users=True)
        by_itself = self._files_alone(Product.OBJECT_TO_COMPARE)
        own = yield from self._less_and_with_specializations(by_itself, drops_their_users=True)
        if pair and (not _what_differs(pair) or (own and not _what_differs(own))):
            return _what_differs(pair)
        # The file's start-up code is mixed with the source's, and only assembly parts them.
        return compare.changed_initialiser(old, new)

    def use(self) -> Task[str | None]:
        """A symbol that shows one. Empty if there is none, and None if the source does not compile with the files."""
        including = yield self._whole
        if including.status:
            return None
        without = yield self.instantiator.objects.to_compare(self._owner, self.without[1].layout, ())
        can_be_compared = not without.status and is_comparable(without.path)
        if can_be_compared and difference(without.read(), including.read()) == Difference():
            return ""
        try:
            return (yield from self._use(without, including))
        except Unchecked:
            return "what only an optimiser can compile"
