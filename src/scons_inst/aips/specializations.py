"""The `specializations` file: instances that are written by hand and must never be generated."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from scons_inst.aips import tokens
from scons_inst.aips.lines import Malformed, code_and_remark, joined, logical_lines, quoted, text_of
from scons_inst.names import written
from scons_inst.names.entity import bare_name
from scons_inst.names.instance import Instance
from scons_inst.names.typenames import spell, tidy

LONGEST_LINE = 4096
_QUALIFIERS = frozenset({"const", "volatile", "&", "&&"})
Key = tuple[str, ...]


@dataclass(frozen=True)
class Name:
    line: int
    text: str
    key: Key
    parameters: tuple[Key, ...] | None
    """None stands for every overload."""
    qualifiers: frozenset[str]


def _key(words: Sequence[str], namespace: str) -> Key:
    """One spelling for the user's text and the demangler's; `tidy` needs the demangler's spacing."""
    text = before = ""
    for word in tokens.comparable(words, namespace):
        text += f" {word}" if _is_spaced(before, word) else word
        before = word
    return tokens.comparable(tokens.split(tidy(text)))


def _is_spaced(before: str, word: str) -> bool:
    if word == "<":
        return before.endswith("<")
    return before == "," or word in ("const", "volatile") or (tokens.is_word(before) and tokens.is_word(word))


def _parameters(types: Iterable[str], namespace: str) -> tuple[Key, ...]:
    """Each without its top-level const, which is no part of a function's type."""
    keys = []
    for text in types:
        key = _key(tokens.split(text), namespace)
        while key[-1:] in (("const",), ("volatile",)):
            key = key[:-1]
        keys.append(key)
    return tuple(keys)


def _name(line: int, text: str, namespace: str) -> Name:
    """Raises ValueError. What stands before the name, such as `template <>` or a return type, is passed over."""
    if len(text) > LONGEST_LINE:
        raise ValueError(f"the line is longer than {LONGEST_LINE} characters")
    # This names the bracket that does not pair.
    tokens.split(text)
    refusal = f"{quoted(text)} is not a name such as Box<int>, Box<int>::size or findMin<int>(int, int)"
    try:
        name = written.read(text)
    except ValueError as error:
        raise ValueError(f"{refusal}: {error}; write one name a line") from None
    key = _key(tokens.split(name.name), namespace)
    if not key or not tokens.is_word(key[0]) or key[0] in tokens.KEYWORDS or name.rest not in ("", "noexcept"):
        raise ValueError(refusal)
    parameters = None if name.parameters is None else _parameters(name.parameters, namespace)
    return Name(line, text, key, parameters, frozenset(name.qualifiers))


class Specializations:
    def __init__(self, path: str, names: Iterable[Name], namespace: str) -> None:
        self.path = path
        self.names = tuple(names)
        self._namespace = namespace
        self._by_key: dict[Key, list[Name]] = defaultdict(list)
        for name in self.names:
            self._by_key[name.key].append(name)

    def line_of(self, instance: Instance) -> int | None:
        """The first line that names the instance, or None."""
        return min((name.line for name in self.naming(instance)), default=None)

    def naming(self, instance: Instance) -> list[Name]:
        """The names of the instance itself and of the classes that it belongs to."""
        if not self.names:
            return []
        parts = list(map(spell, instance.parts))
        own = {instance.name, "::".join(instance.path)}
        if instance.has_own_arguments:
            own.add("::".join([*parts[:-1], bare_name(instance.parts[-1])]))
        scopes = {"::".join(parts[:end]) for end in range(1, len(parts)) if "<" in "".join(parts[:end])}
        found = [name for name in self._named(scopes | {instance.template}) if name.parameters is None]
        found += [name for name in self._named(own) if name.parameters is None or self._is_overload(name, instance)]
        return sorted(set(found), key=lambda name: name.line)

    def _named(self, texts: Iterable[str]) -> Iterator[Name]:
        for text in texts:
            try:
                yield from self._by_key.get(_key(tokens.split(text), self._namespace), ())
            except ValueError:
                # No line can spell a name whose brackets do not pair.
                continue

    def _is_overload(self, name: Name, instance: Instance) -> bool:
        if not instance.function or (name.qualifiers and name.qualifiers != _qualifiers(instance)):
            return False
        try:
            return name.parameters == _parameters(instance.parameters, self._namespace)
        except ValueError:
            return False


def _qualifiers(instance: Instance) -> frozenset[str]:
    return _QUALIFIERS.intersection(tokens.split(instance.qualifiers))


def read(data: bytes, path: str, namespace: str = "") -> Specializations:
    """Names may leave out `namespace`. Raises Malformed with every faulty line."""
    names, faults = [], []
    for number, parts in logical_lines(text_of(data, path)):
        try:
            if text := code_and_remark(joined(parts))[0]:
                names.append(_name(number, text, namespace))
        except ValueError as error:
            faults.append(f"{path}:{number}: {error}")
    if faults:
        raise Malformed(faults)
    return Specializations(path, names, namespace)
