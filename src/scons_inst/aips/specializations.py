"""The `specializations` file: instances that are written by hand and must never be generated."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from scons_inst.aips import tokens
from scons_inst.aips.lines import Malformed, code_and_remark, joined, logical_lines, quoted, text_of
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
    plain = tokens.comparable(words, namespace)
    text = "".join(" " * _is_spaced(before, word) + word for before, word in itertools.pairwise(("", *plain)))
    return tokens.comparable(tokens.split(tidy(text)))


def _is_spaced(before: str, word: str) -> bool:
    if word == "<":
        return before.endswith("<")
    return before == "," or word in ("const", "volatile") or (tokens.is_word(before) and tokens.is_word(word))


def _outermost(words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The words outside brackets, and the outermost brackets themselves."""
    depth = 0
    for index, word in enumerate(words):
        depth -= word in (">", ")", "]")
        if depth == 0:
            yield index, word
        depth += word in ("<", "(", "[")


def _parameter(words: Sequence[str], namespace: str) -> Key:
    """Without its name and top-level const, which are no part of a function's type."""
    key = list(_key(words, namespace))
    if len(key) > 1 and key[-1].isidentifier() and key[-1] not in tokens.KEYWORDS and key[-2] != "::":
        key.pop()
    while key[-1:] in (["const"], ["volatile"]):
        key.pop()
    return tuple(key)


def _parameters(words: Sequence[str], namespace: str) -> tuple[Key, ...]:
    if list(words) in ([], ["void"]):
        return ()
    commas = [index for index, word in _outermost(words) if word == ","]
    spans = zip([-1, *commas], [*commas, len(words)], strict=True)
    return tuple(_parameter(words[start + 1 : end], namespace) for start, end in spans)


def _name(line: int, text: str, namespace: str) -> Name:
    """Raises ValueError. What stands before the name, such as `template <>` or a return type, is passed over."""
    if len(text) > LONGEST_LINE:
        raise ValueError(f"the line is longer than {LONGEST_LINE} characters")
    words = tokens.split(text)
    start, end, close, before, in_operator = 0, len(words), len(words), "", False
    outermost = _outermost(words)
    for index, word in outermost:
        if word == "(" and before != "decltype":
            end, close = index, next(outermost, (close, ""))[0]
            break
        if not in_operator:
            if not tokens.is_word(word) and word not in ("::", "<", ">", "(", ")", "~", "*", "&", "&&"):
                raise ValueError(f"{quoted(word)} cannot stand in a name; write one name a line")
            if (tokens.is_word(word) and before not in ("::", "~")) or (word == "::" and before in tokens.KEYWORDS):
                start = index
        in_operator |= tokens.is_operator_name(word)
        before = word
    key, after = _key(words[start:end], namespace), set(words[close + 1 :]) - {"noexcept"}
    is_name = key and tokens.is_word(key[0]) and key[0] not in tokens.KEYWORDS
    if not is_name or (before in ("*", "&", "&&", "::") and not in_operator) or not after <= _QUALIFIERS:
        raise ValueError(f"{quoted(text)} is not a name such as Box<int>, Box<int>::size or findMin<int>(int, int)")
    parameters = _parameters(words[end + 1 : close], namespace) if end < len(words) else None
    return Name(line, text, key, parameters, frozenset(after))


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
            own.add("::".join([*parts[:-1], spell(instance.parts[-1].base)]))  # type: ignore[attr-defined]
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
            return name.parameters == _parameters(tokens.split(", ".join(instance.parameters)), self._namespace)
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
