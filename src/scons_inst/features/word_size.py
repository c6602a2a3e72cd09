"""Spellings that hold on a machine with another word size.

A symbol says `unsigned long` where the template says `std::size_t`. The text suggests names for such a type, and the
compiler tells which of them stand for it, so a line means the same here either way.
"""

import re
from collections.abc import Mapping, Sequence

from scons_inst.cxx.declaration import Declaration
from scons_inst.cxx.preprocessed import Preprocessed
from scons_inst.cxx.words import BUILTIN_WORDS, KEYWORDS
from scons_inst.engine.declaring import fit
from scons_inst.names.instance import Instance
from scons_inst.names.spelling import Spelling
from scons_inst.names.typenames import tidy

LONG = re.compile(r"\b(?:unsigned )?long(?: long)?\b(?! double)")
_NAME = re.compile(r"(?<![\w:])(::)?((?:\w+::)*\w+)(?![\w<:])")
_USUALLY = {"size_type": "std::size_t", "difference_type": "std::ptrdiff_t"}


class WrittenTypes:
    """The names by which the text may call each `long` type of one instance."""

    def __init__(self, instance: Instance, seen: Preprocessed, asker: str) -> None:
        """`asker` is the code of a source that asks for it."""
        self._instance = instance
        named = [found for _, found in seen.declarations(instance.path[-1]) if fit(found, instance) is not None]
        self._overloads = [
            [self._names(tokens, found) for tokens in (found.specifiers, *found.parameter_types)]
            for found in named
            if found.is_template and (len(found.parameter_types) == len(instance.parameters) or not instance.function)
        ]
        uses = re.findall(rf"\b{re.escape(instance.template.rpartition('::')[2])}\s*<([^;(){{}}]*)>", asker)
        arguments = " ".join(uses)
        self._in_arguments = [] if "long" in arguments else re.findall(r"(?:std::)?\w+_t\b", arguments)

    def _names(self, tokens: Sequence[str], found: Declaration) -> list[str] | None:
        """Each name in a type, as it might be written outside its scope. None if the type says `long` itself."""
        if "long" in tokens:
            return None
        namespaces = ["::".join(found.namespace[:end]) for end in range(len(found.namespace) + 1)]
        scopes = [*namespaces, tidy(self._instance.scope)]
        names = []
        for _, name in _NAME.findall(re.sub(r"\s*::\s*", "::", " ".join(tokens)).replace(">::", "> ")):
            last = name.rpartition("::")[2]
            if last not in KEYWORDS | BUILTIN_WORDS | found.template_parameters and not last[0].isdigit():
                names += [f"{scope}::{name}" if scope else name for scope in reversed(scopes)]
                names += [f"{scopes[-1]}::{last}", *filter(None, [_USUALLY.get(last)])]
        return list(dict.fromkeys(name.removeprefix("::") for name in names))

    @property
    def names(self) -> list[str]:
        return [*self._in_arguments, *(name for each in self._overloads for names in each for name in names or ())]

    def respelt(self, plain: Spelling, types: Mapping[str, str]) -> Spelling:
        """`types` has what the names stand for."""

        def renamed(text: str, names: Sequence[str] | None) -> str:
            if names is None:
                return text
            known = {types[name]: name for name in reversed([*names, *self._in_arguments]) if name in types}
            return LONG.sub(lambda long: known.get(long[0], long[0]), text)

        instance = self._instance
        name, parameters = tidy(instance.name), list(map(tidy, instance.parameters))
        middle = f"{name}({', '.join(parameters)})" if instance.function else name
        result, is_found, rest = plain.declaration.partition(middle)
        if not is_found or not plain.is_explicit or plain.is_whole_class:
            return plain
        texts = []
        for of_result, *of_parameters in self._overloads or [[[] for _ in range(len(parameters) + 1)]]:
            taken = f"({', '.join(map(renamed, parameters, of_parameters))})" if instance.function else ""
            texts.append(f"{renamed(result, of_result)}{renamed(name, [])}{taken}{rest}")
        best = min(texts, key=lambda text: len(LONG.findall(text)))
        return plain if best == plain.declaration else Spelling(best)
