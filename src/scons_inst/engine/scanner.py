"""Asks the preprocessor what an owner reads, and where its definitions can go.

It is the skeleton that is preprocessed, so an edit of a function's body needs no new run.
"""

import logging
import os
import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from scons_inst.cache.compiles import Compiled, Compiler, Product, Task
from scons_inst.cache.reads import Reads
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.filenames import SWITCH_MACRO
from scons_inst.cxx.outline import tested_in
from scons_inst.cxx.preprocessed import FIRST_MARK, MAIN, FileText, Preprocessed
from scons_inst.cxx.source_text import SourceText
from scons_inst.cxx.words import identifiers
from scons_inst.engine import cutting
from scons_inst.engine.copies import Copier, Numbering
from scons_inst.engine.macro_changes import change_by_macros, mentioned
from scons_inst.engine.records import END, Definitions, Insertion, Layout, Owner, Plan, Scan, Switch
from scons_inst.engine.renaming import refuse_names_in_strings
from scons_inst.errors import InstError
from scons_inst.render import decode, encode
from scons_inst.toolchain import diagnostics

# Nothing else in the output looks like these, so they show where __FILE__ and __LINE__ were used.
_TELLTALE = Numbering("scons_inst_source", 1_900_000_001)
_BASE_FILE = "scons_inst_base_file"
_USE_OF_PLACE = re.compile(r"scons_inst_source|190\d{7}")
_PLACE_OF_CALLER = frozenset({"__builtin_LINE", "__builtin_FILE", "__builtin_FILE_NAME", "__builtin_COLUMN"})
_EXTERN_TEMPLATE = re.compile(r"\bextern\s+template\b[^;{}]*;")
_MOST_SWITCHES = 4
_log = logging.getLogger(__name__)


class DoesNotPreprocess(InstError):
    """The message is the compiler's."""


def may_be_a_switch(macro: str) -> bool:
    """Not if it belongs to the compiler or the standard library."""
    return macro != "NDEBUG" and not re.match(r"_[_A-Z]", macro)


def has_plain_functions(text: FileText) -> bool:
    if text.path == MAIN or text.is_standard:
        return False
    functions = [found for found in text.outline.declarations if found.kind is Kind.FUNCTION and found.is_definition]
    return any(not (f.is_inline or f.is_internal or f.is_template or f.is_specialization) for f in functions)


def _is_part_of_a_library(text: FileText) -> bool:
    """Whether it has plain functions and no templates, as the files do that a header-only mode brings."""
    return has_plain_functions(text) and not text.outline.template_definitions


def _leaned_on(path: str, whole: Preprocessed) -> list[str]:
    """The headers that a file of definitions may need, and that only the library's other files bring before it."""
    if path not in whole:
        return []
    library = {text.path for text in whole.texts if text.path != path and has_plain_functions(text)}
    words = frozenset[str]().union(*(text.words for text in whole.texts if text.path == path))
    found = []
    for text in whole.texts:
        is_earlier = whole.finished.get(text.path, END) < whole.finished.get(path, 0)
        if not is_earlier or text.path in library or library.isdisjoint(whole.ancestors(text.path)):
            continue
        if text.is_standard:
            is_needed = whole.includers[text.path][0] in library
        else:
            declared = [d for name in words for d in text.outline.by_name.get(name, ()) if not d.qualifier]
            is_needed = any(d.is_definition or d.kind is not Kind.TYPE for d in declared)
        if is_needed:
            found.append(text.path)
    return found


def _readings(seen: Preprocessed, paths: Collection[str]) -> set[object]:
    """What these files gave, apart from `extern template` lines, which only say where an instance is made."""
    texts = [text for text in seen.texts if text.path in paths]
    return {(text.path, *_EXTERN_TEMPLATE.sub("", text.code).split(), frozenset(text.macros)) for text in texts}


class Scanner:
    def __init__(self, reads: Reads, compiler: Compiler, copier: Copier) -> None:
        self._reads = reads
        self._compiler = compiler
        self._copier = copier
        self._texts: dict[Owner, SourceText] = {}
        self._known: dict[tuple[Owner, Layout], Preprocessed] = {}

    def _text(self, owner: Owner) -> SourceText:
        if owner not in self._texts:
            self._texts[owner] = cutting.with_heads(owner.text)
        return self._texts[owner]

    def output(self, owner: Owner, layout: Layout) -> Task[Compiled]:
        text, product = self._text(owner), Product.PREPROCESSED
        return (
            yield self._copier.compilation(
                owner, text, layout, numbering=_TELLTALE, product=product, base_file=_BASE_FILE
            )
        )

    def read(self, owner: Owner, layout: Layout | None = None) -> Task[Preprocessed]:
        """Raises DoesNotPreprocess."""
        key = (owner, layout or Layout())
        if key not in self._known:
            compiled = yield from self.output(*key)
            if compiled.status:
                output = diagnostics.for_user(compiled.output, compiled.source)
                raise DoesNotPreprocess(re.sub(r"scons_inst_source(:\d+)*", lambda _: owner.name, output))
            is_standard = self._copier.includes(owner).is_standard
            self._known[key] = Preprocessed(decode(compiled.read()), self._reads.disk.logical, is_standard)
            self._refuse_other_headers(owner, self._known[key])
            refuse_names_in_strings(*key, self._known[key])
        return self._known[key]

    def _refuse_other_headers(self, owner: Owner, seen: Preprocessed) -> None:
        """For `#include MACRO`, a copy has its source's folder on the search path. Its headers must not look there."""
        if all(include.name for include in owner.text.includes):
            return
        includes, logical = self._copier.includes(owner), self._reads.disk.logical
        for header in seen.headers:
            folder = os.path.dirname(header)
            for name in (name for name, is_quoted in self._reads.included_names(header) if is_quoted):
                meant, found = includes.resolve(name, folder), logical(os.path.join(os.path.dirname(owner.path), name))
                if meant and meant != found and found in seen and meant != logical(os.path.join(folder, name)):
                    raise InstError(
                        f"inst: {owner.name} has a macro in an #include, so in a copy of it {header} would get"
                        f" {found} for {meant}\n  write the name out in that #include, or include the definitions there"
                    )

    def has_any(self, owner: Owner, layout: Layout, names: Collection[str]) -> Task[bool]:
        """Whether one of the names is in the skeleton, its headers or its definitions. This needs no outlines."""
        output = (yield from self.output(owner, layout)).read() if names else b""
        return any(name in output and re.search(rb"\b%b\b" % name, output) for name in map(encode, names))

    def own(self, owner: Owner) -> Task[Preprocessed]:
        """The owner as the user compiles it."""
        try:
            return (yield from self.read(owner))
        except DoesNotPreprocess as error:
            raise InstError(f"inst: cannot preprocess a copy of {owner.name}:\n{error}") from None

    def bare(self, owner: Owner) -> Scan:
        """The same as a scan without definitions, for use outside a task."""
        [before] = self._compiler.run([self.own(owner)])
        return Scan(Layout(), before, before)

    @staticmethod
    def uses_its_place(owner: Owner, after: Preprocessed) -> bool:
        """Whether the code that is left in the skeleton depends on its own file name or line numbers."""
        has_own_numbers = any(each.keyword == "line" or each.keyword.isdigit() for each in owner.text.directives)
        has_callers = not _PLACE_OF_CALLER.isdisjoint(after.words) or any(
            path.endswith("/source_location") for path in after.includers
        )
        tested = identifiers(" ".join(each.rest for each in owner.text.directives if each.keyword in ("if", "elif")))
        if tested and not tested.isdisjoint(after.macros_leading_to({"__LINE__"})):
            return True
        return has_own_numbers or has_callers or bool(_USE_OF_PLACE.search(after.texts[0].code))

    @staticmethod
    def uses_base_file(after: Preprocessed) -> bool:
        return _BASE_FILE in after.words or any("__BASE_FILE__" in text.words_in_macros for text in after.texts)

    def _possible_switches(self, owner: Owner, path: str, seen: Preprocessed) -> Iterator[Switch]:
        """The macros in the conditions under which a header includes the file, each turned the other way."""
        includes, name = self._copier.includes(owner), path.rpartition("/")[2]
        for header in seen.headers:
            if not any(included.endswith(name) for included, _ in self._reads.included_names(header)):
                continue
            outline = self._reads.outline(header)
            for include in outline.includes:
                if includes.target(include, header) != path:
                    continue
                macros = filter(may_be_a_switch, tested_in(outline.conditions[include.directive]))
                for macro in sorted(macros, key=lambda each: not SWITCH_MACRO.search(each)):
                    # The source, or a header of its own, may set the macro among the includes.
                    for anchor in dict.fromkeys([*seen.marks[1:2], seen.anchors[header]]):
                        if anchor not in (FIRST_MARK, END):
                            yield Switch(macro, not seen.is_on(macro), anchor)

    def _other_effect(self, owner: Owner, switch: Switch, old: Scan, new: Scan) -> str:
        """What turning the switch does besides including files. Empty if nothing."""
        for path in (each for each in old.before.headers if each not in new.after):
            return f"{path} would not be read"
        for text in old.after.beyond(new.after):
            is_added = text.path != MAIN and not text.is_standard and text.path not in old.before
            if is_added and encode(switch.macro) in self._reads.read(text.path):
                return f"{text.path} reads differently"
        if not SWITCH_MACRO.search(switch.macro):
            # Such as DEBUG, which the definitions must see as the build has it.
            for path in (each for each in new.after.headers if each not in old.after):
                if switch.macro in self._reads.outline(path).tested_macros:
                    return f"{path} reads differently"
        if self._only_brings_definitions(owner, switch, old.after, new.after):
            # What those do to the source is what the promise asks for.
            return ""
        return change_by_macros(owner, Scan(new.layout, old.before, new.after), self._reads, old.after)

    def _only_brings_definitions(self, owner: Owner, switch: Switch, old: Preprocessed, new: Preprocessed) -> bool:
        """Whether the files that test the macro read as they did, and all that is new comes with definitions."""
        if mentioned(owner, old.macros_leading_to({switch.macro}), self._reads).words:
            return False
        if any(switch.macro in directive.text for directive in owner.text.directives):
            return False
        testing = [path for path in old.headers if encode(switch.macro) in self._reads.read(path)]
        if not _readings(old, testing) <= _readings(new, testing):
            return False
        outermost = [path for path in new.headers if path not in old and new.includers[path][0] in old]
        return all(self._reads.outline(path).template_definitions for path in outermost)

    def _turn(self, owner: Owner, path: str, scan: Scan, refused: dict[Switch, Preprocessed | None]) -> Task[Scan]:
        """With a switch that brings in the file, if there is one that does nothing else.

        One that would bring in a whole library is `refused` with what it reads.
        """
        turned = {switch.macro for switch in scan.layout.switches}
        possible = dict.fromkeys(self._possible_switches(owner, path, scan.after))
        insertions = tuple(each for each in scan.layout.insertions if each.path != path)
        for switch in [each for each in possible if each not in refused and each.macro not in turned][:_MOST_SWITCHES]:
            layout = Layout((*scan.layout.switches, switch), insertions)
            try:
                new = Scan(layout, scan.before, (yield from self.read(owner, layout)))
            except DoesNotPreprocess:
                refused[switch] = None
                continue
            if path not in new.after:
                continue
            library = [text.path for text in new.after.beyond(scan.after) if _is_part_of_a_library(text)]
            effect = f"{library[0]} would be compiled" if library else self._other_effect(owner, switch, scan, new)
            if not effect:
                return new
            _log.info("%s: the switch %s is left alone, since with it %s", owner.name, switch.macro, effect)
            refused[switch] = new.after if library else None
        return scan

    def brings_another(self, owner: Owner, path: str, alternatives: Collection[str], scan: Scan) -> Task[bool]:
        """Whether a switch brings one of the `alternatives` to the file, and none brings the file."""
        seen = [scan.after]
        for switch in list(dict.fromkeys(self._possible_switches(owner, path, scan.before)))[:_MOST_SWITCHES]:
            try:
                seen.append((yield from self.read(owner, Layout((switch,)))))
            except DoesNotPreprocess:
                continue
        if any(path in each for each in seen):
            return False
        return any(other in each and other not in scan.before for other in alternatives for each in seen)

    @staticmethod
    def _insertions(plan: Plan, wanted: list[Definitions], before: Preprocessed) -> list[Insertion]:
        text, last_include = plan.owner.text, FIRST_MARK
        for anchor in sorted(set(before.marks) - {FIRST_MARK, END}, reverse=True):
            if not text.is_in_braces(text.includes[anchor].directive.offset):
                last_include = anchor
                break
        insertions = []
        for each in wanted:
            anchor = max(each.anchor, (FIRST_MARK, last_include, END)[plan.lateness.get(each.path, 0)])
            insertions.append(Insertion(each.path, anchor, plan.renamed.get(each.path, frozenset())))
        return sorted(insertions, key=lambda each: (each.anchor, plan.lateness.get(each.path, 0)))

    def scan(self, plan: Plan) -> Task[Scan]:
        """Put the plan's definitions where the promise says. Raises DoesNotPreprocess."""
        owner = plan.owner
        before = yield from self.own(owner)
        scan = Scan(Layout(), before, before)
        own_path = self._reads.disk.logical(owner.path)
        wanted = [each for each in plan.definitions if each.path not in before and each.path != own_path]
        if sections := [Switch(macro, True, d.anchor) for d in plan.definitions for macro in d.switches]:
            layout = Layout(tuple(dict.fromkeys(sections)))
            scan = Scan(layout, before, (yield from self.read(owner, layout)))
        refused: dict[Switch, Preprocessed | None] = {}
        for each in wanted:
            if plan.uses_switches and each.path not in scan.after:
                scan = yield from self._turn(owner, each.path, scan, refused)
        inserted: dict[str, Definitions] = {}
        for each in wanted:
            leaned_on = [path for whole in refused.values() if whole for path in _leaned_on(each.path, whole)]
            for path in [*leaned_on, each.path]:
                if path not in scan.after:
                    inserted.setdefault(path, replace(each, path=path))
        insertions = self._insertions(plan, list(inserted.values()), before)
        scan = yield from self._without_repeats(owner, replace(scan.layout, insertions=tuple(insertions)), before)
        # A header that only other definitions bring may have a switch too.
        for each in wanted:
            is_inserted = any(insertion.path == each.path for insertion in scan.layout.insertions)
            if plan.uses_switches and is_inserted and each.header not in before:
                scan = yield from self._turn(owner, each.path, scan, refused)
                scan = yield from self._without_repeats(owner, scan.layout, before)
        return scan

    def _without_repeats(self, owner: Owner, layout: Layout, before: Preprocessed) -> Task[Scan]:
        """A file that another one includes is left to that, since it may have no include guard."""
        while True:
            after = yield from self.read(owner, layout)
            repeated = next((each for each in layout.insertions if self._is_brought(each.path, after)), None)
            if not repeated:
                return Scan(layout, before, after)
            layout = replace(layout, insertions=tuple(each for each in layout.insertions if each is not repeated))

    def as_compiled(self, owner: Owner) -> Task[tuple[Plan, Scan]]:
        """What the owner's own object was made from. It has definitions if it does not compile without them."""
        plan = Plan(owner)
        scan = yield from self.scan(plan)
        if not owner.source or not owner.source.rescued_with:
            return plan, scan
        plan = replace(plan, extra=tuple(Definitions.of_rescued(owner.source)))
        return plan, (yield from self.scan(plan))

    @staticmethod
    def _is_brought(path: str, after: Preprocessed) -> bool:
        """Not if it comes first where it was put, and its guard leaves nothing of it for the other."""
        readings = [text for text in after.texts if text.path == path and text.code.strip()]
        if len(readings) == 1 and after.includers[path][0] == MAIN:
            return False
        return any(
            includer != MAIN and path not in after.ancestors(includer) for includer in after.includers.get(path, ())
        )
