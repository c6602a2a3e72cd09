"""Whether the instances compiled with a section's includes mean what they would mean in a source.

They do if the source reads the same code from the same headers, and all else that it reads cannot reach into
templates that it does not own. The test goes by names, so it errs towards an ordinary compile.
"""

import functools
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from scons_inst.cxx.declaration import Declaration, Kind, after_group, split
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.words import BUILTIN_WORDS, identifiers
from scons_inst.features.hoist.reading import Reading
from scons_inst.render import decode

_TYPE_NAME = re.compile(
    r"\b(?:class|struct|union|enum)\b((?:[\w\s]|::|\(\(.*?\)\)|\(\w*\)|\[\[.*?\]\])++)[:{<]"
    r"|\btypedef\b[^;{]*?\b(\w+)\s*(?:\[\w*\]\s*)*;|\}\s*(\w+)\s*;|\busing\s[\w:\s]*?(\w+)\s*[=;]"
)
_CALL = re.compile(r"(::\s*)?(?<![\w.>])(\w+) *\(")
_HARMLESS_PRAGMA = re.compile(
    r"((GCC|clang) +)?(diagnostic|system_header|unroll|nounroll|ivdep|loop"
    r"|poison|warning|message|omp|mark|(end)?region)\b"
)
# These add overloads to the global namespace, and with them `abs(0.5)` is no longer 0.
_NUMERIC_HEADERS = ("<math.h>", "<stdlib.h>", "<cmath>", "<cstdlib>")
_NUMERIC_CALL = re.compile(
    r"(?<![\w.>])(?<!\w::)(f?abs|div|sqrt|cbrt|pow|exp2?|log(2|10)?|a?(sin|cos|tan)h?|atan2|floor|ceil|fmod|round) *\("
)
_CONTAINERS = frozenset(
    ["vector", "list", "deque", "set", "map", "unordered_map", "pair", "tuple", "optional", "unique_ptr", "shared_ptr"]
)

_outline = functools.lru_cache(maxsize=4096)(Outline)


class Hook(NamedTuple):
    """A declaration that acts on the section's code, unless one of its types is unknown there."""

    what: str
    types: Sequence[str]
    only_from_before: bool
    """It cannot act on code that precedes it."""


class Surplus(NamedTuple):
    """What a source sees and the section does not."""

    hooks: list[Hook]
    new_types: set[str]

    @property
    def objection(self) -> str | None:
        return next((hook.what for hook in self.hooks if self.new_types.isdisjoint(hook.types)), None)


def _required_types(tokens: Sequence[str]) -> Iterator[str]:
    """The names of the types without which these parameters or arguments cannot be matched."""
    for item in split(list(tokens), ","):
        at = 0
        while at < len(item) and "=" not in item and "..." not in item:
            end = after_group(item, at + 1) if item[at + 1 : at + 2] in (["<"], ["("]) else at + 1
            if item[end : end + 1] != ["::"] and item[at + 1 : at + 2] != ["("]:
                if item[at] in _CONTAINERS:
                    yield from _required_types(item[at + 2 : end - 1])
                elif item[at].isidentifier() and item[at] not in ("const", "struct", "class", "enum", "typename"):
                    yield item[at]
                    break
            at = end


def _orders(reading: Reading, files: Collection[str], rivals: dict[str, list[str]]) -> dict[str, list[str]]:
    """For each file, which of the headers with overloads for its calls come before it."""
    of_cxx = (path for path in reading.standard if "/c++/" in path and path in reading.ends)
    ends = {**reading.ends, **{f"<{os.path.basename(path)}>": reading.ends[path] for path in of_cxx}}
    return {
        path: [r for r in rivals[path] if r in ends and ends[r] < ends.get(path, 0)] for path in files if path in rivals
    }


def _rivals(reading: Reading, own: Sequence[str]) -> dict[str, list[str]]:
    """For each file, the others whose overloads its calls find only if they come first."""
    declared = [(path, found) for path in own for found in _outline(reading.texts[path]).declarations]
    classes = {(found.namespace, found.name) for _, found in declared if found.kind is Kind.TYPE}
    overloads: dict[str, list[tuple[str, bool]]] = defaultdict(list)
    for path, found in declared:
        if found.kind in (Kind.FUNCTION, Kind.USING) and not found.qualifier:
            # One that takes a class of its own namespace is found through the argument, wherever it stands.
            is_anchored = any((found.namespace, name) in classes for name in _required_types(found.arguments))
            overloads[found.name].append((path, is_anchored and found.kind is Kind.FUNCTION))
    overloads = {name: each for name, each in overloads.items() if len({path for path, _ in each}) > 1}
    rivals = {}
    for path in own:
        text = reading.texts[path]
        calls = set(_CALL.findall(text))
        others = {p for scope, name in calls for p, is_anchored in overloads.get(name, ()) if scope or not is_anchored}
        rivals[path] = sorted(others - {path}) + [*_NUMERIC_HEADERS] * bool(_NUMERIC_CALL.search(text))
    return {path: others for path, others in rivals.items() if others}


def _type_names(reading: Reading, files: Iterable[str]) -> frozenset[str]:
    return identifiers(" ".join(" ".join(names) for path in files for names in _TYPE_NAME.findall(reading.texts[path])))


def _identity(function: Declaration) -> str:
    parameters = ",".join(".".join(tokens) for tokens in function.parameter_types)
    return f"{'::'.join((*function.scope, *function.qualifier, function.name))}({parameters}){function.template_heads}"


def _home(found: Declaration) -> str:
    return found.namespace[0] if found.namespace else "::"


@dataclass(frozen=True)
class Scene:
    """The code that a section's includes bring in."""

    digests: dict[str, str]
    roots: list[str]
    own: list[str]
    """The files that are not of the standard library."""
    rivals: dict[str, list[str]]
    orders: dict[str, list[str]]
    words: frozenset[str]
    type_names: frozenset[str]
    """Of the types that it defines, rather too many than too few."""
    standard_words: frozenset[str]
    macros: frozenset[str]
    functions: frozenset[str]
    """Those that its own files declare; see `_identity`."""
    type_homes: frozenset[str]
    """The outermost namespaces in which its own files declare types."""
    c_types: frozenset[str]

    @staticmethod
    def of(reading: Reading) -> "Scene":
        files = [path for path in reading.texts if path != reading.main]
        own = [path for path in files if path not in reading.standard]
        rivals = _rivals(reading, own)
        standard_words = identifiers("\n".join(reading.texts[path] for path in reading.standard))
        words = standard_words | identifiers("\n".join(reading.texts[path] for path in own))
        declared = [found for path in own for found in _outline(reading.texts[path]).declarations]
        digests = {path: reading.digests[path] for path in files}
        roots = [each.child for each in reading.inclusions if each.parent == reading.main]
        return Scene(
            digests,
            roots,
            own,
            rivals,
            _orders(reading, own, rivals),
            words,
            _type_names(reading, files),
            standard_words,
            reading.macro_names,
            frozenset(_identity(found) for found in declared if found.kind is Kind.FUNCTION),
            frozenset(["std", *(_home(found) for found in declared if found.kind is Kind.TYPE)]),
            _type_names(reading, [path for path in reading.standard if "/c++/" not in path]) - BUILTIN_WORDS,
        )

    def stored(self) -> dict[str, object]:
        return {key: " ".join(sorted(v)) if isinstance(v, frozenset) else v for key, v in vars(self).items()}

    @staticmethod
    def restored(stored: dict[str, Any]) -> "Scene":
        values: dict[str, Any] = {key: frozenset(v.split()) if isinstance(v, str) else v for key, v in stored.items()}
        return Scene(**values)

    def difference(self, reading: Reading) -> str | None:
        """How the source reads the section's own headers otherwise."""
        for path in self.own:
            if path not in reading.texts:
                return f"it does not include {path}"
            if reading.digests[path] != self.digests[path]:
                return f"its macros change {path}"
        if not self.own and (lacking := [path for path in self.roots if path not in reading.texts]):
            return f"it does not include {lacking[0]}"
        for path, before in _orders(reading, self.own, self.rivals).items():
            if before != self.orders[path]:
                return f"it includes {path} and {min({*before} ^ {*self.orders[path]})} in another order"
        return self._standard_difference(reading)

    def _standard_difference(self, reading: Reading) -> str | None:
        """Standard headers vary harmlessly with their order, so only a change by the project's macros counts."""
        set_here = {m for path in reading.texts.keys() - reading.standard for m in reading.macros[path] if m}
        switches = {m for m in set_here if re.match(r"NDEBUG$|_(GLIBCXX|LIBCPP|_STDC|FORTIFY|\w+_(SOURCE|BITS)$)", m)}
        for path in self.digests.keys() & reading.standard if set_here else ():
            if reading.digests[path] != self.digests[path]:
                named = switches or set_here & identifiers(decode(Path(path).read_bytes()))
                if named:
                    return f"its macro {min(named)} may change the standard headers"
        return None

    def _can_be_found_by_arguments(self, function: Declaration) -> bool:
        """That is the only way in which a template finds a function that is declared after it."""
        if not function.parameter_types or "" in function.scope:
            return False
        takes_c_type = any(name in self.c_types and not name.endswith("_t") for name in function.type_words)
        is_open = function.is_template or function.name.startswith("operator") or takes_c_type
        return _home(function) in self.type_homes or (not function.namespace and is_open)

    def _hook(self, found: Declaration, outside: Collection[str]) -> Hook | None:
        is_known = found.name.lstrip("~") in self.words or found.name.startswith("operator")
        name = "::".join((*found.qualifier, found.name))
        if found.kind is Kind.MACRO_CALL:
            return Hook(f"a declaration near `{found.name}` that is not understood", (), False) if found.name else None
        if found.kind is Kind.USING:
            is_directive = found.arguments[:1] == ("namespace",)
            what = f"`using {''.join(found.arguments).replace('namespace', 'namespace ')}`"
            return Hook(what, (), is_directive or not found.scope) if is_known or is_directive else None
        if found.is_specialization and is_known:
            is_function = found.kind is Kind.FUNCTION
            arguments = (
                found.arguments if is_function else found.arguments[1 : after_group([*found.arguments, "<"], 0) - 1]
            )
            types = [*_required_types(arguments), *found.qualifier[-1:]]
            return Hook(f"a specialization of {name}", types, False)
        is_free = found.kind is Kind.FUNCTION and not found.qualifier and is_known
        if is_free and (found.is_template or _identity(found) not in self.functions):
            types = [name for name in _required_types(found.arguments) if name not in found.template_parameters]
            return Hook(f"an overload of {found.name}", types, not self._can_be_found_by_arguments(found))
        is_completion = found.kind is Kind.TYPE or (found.kind is not Kind.ALIAS and found.is_inline)
        if is_completion and found.is_definition and (found.qualifier or [found.name])[-1] in outside:
            return Hook(f"the definition of {name}", (), False)
        if is_free:
            return Hook(f"an earlier declaration of {name}", (), True)
        if found.kind in (Kind.VARIABLE, Kind.ALIAS) and is_known and found.namespace and not found.qualifier:
            return Hook(f"another {name}", (), True) if found.namespace[-1] in self.words else None
        return None

    def surplus(self, outline: Outline, outside: Collection[str], *, is_after: bool) -> Surplus:
        """Of one file. `outside` holds the words of the declarations, and of what they leave undefined."""
        pragmas = [d.rest for d in outline.directives if d.keyword == "pragma" and not _HARMLESS_PRAGMA.match(d.rest)]
        hooks = [Hook(f"#pragma {pragma}", (), False) for pragma in pragmas]
        hooks += [Hook("code that is not understood", (), False)] * (not outline.is_understood)
        hooks += [hook for found in outline.declarations if (hook := self._hook(found, outside))]
        types = {d.name for d in outline.declarations if d.kind is Kind.TYPE and not d.is_specialization}
        return Surplus(
            [h for h in hooks if not (is_after and h.only_from_before)], types - self.type_names - set(outside)
        )

    def surplus_in(self, reading: Reading, outside: Collection[str]) -> Surplus:
        """Of all the files that the section does not read."""
        end = max((reading.ends.get(path, 0) for path in self.own or self.digests), default=0)
        return joined(
            self.surplus(_outline(reading.texts[path]), outside, is_after=start > end)
            for path, start in reading.starts.items()
            if path in reading.texts and path not in self.digests and path not in reading.standard
        )


def joined(parts: Iterable[Surplus]) -> Surplus:
    whole = Surplus([], set())
    for part in parts:
        whole.hooks.extend(part.hooks)
        whole.new_types.update(part.new_types)
    return whole
