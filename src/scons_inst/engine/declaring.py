"""Which header declares a template, and so after which #include its definitions go.

    template <class T> std::ostream& operator<<(std::ostream&, const Vec<T>&);        // vec.h

Other headers have an `operator<<` too. The one that counts declares what the file of definitions defines.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.preprocessed import Preprocessed
from scons_inst.cxx.signatures import friends_in, signature_of
from scons_inst.cxx.words import identifiers
from scons_inst.engine.records import END, Definitions, Scan
from scons_inst.names.instance import Form, Instance


def fit(found: Declaration, instance: Instance) -> int | None:
    """How well a declaration's name fits, zero being best. A macro can hide a namespace from the outline."""
    *scopes, name = instance.path
    if found.name != name or any(part not in scopes and not part.isupper() for part in found.namespace):
        return None
    is_in_place = scopes[-1:] == [found.qualifier[-1]] if found.qualifier else not instance.is_member_of_template
    if not is_in_place and (instance.is_member_of_template or found.qualifier[-1] not in scopes):
        return None
    own = [*found.namespace, *found.qualifier]
    taken = {a for tokens in found.parameter_types for a, b in itertools.pairwise(tokens) if b == "<"}
    takes_others = not instance.is_member_of_template and not taken <= identifiers(instance.signature)
    return 4 * found.is_internal + 2 * takes_others + (own != scopes)


def is_a_class(found: Declaration) -> bool:
    return found.kind is Kind.TYPE and found.is_definition and not found.is_specialization


def _declaring(names: Sequence[str], seen: Preprocessed) -> list[str]:
    """The files that define a class, or declare a function or variable, of one of these qualified names."""
    files = []
    for name in dict.fromkeys(reversed(names)):
        for path, found in seen.declarations(name) if name else ():
            is_wanted = found.is_definition if found.kind is Kind.TYPE else name == names[-1] and not found.qualifier
            if is_wanted and set(found.namespace) <= set(names):
                files.append(path)
    return list(dict.fromkeys(files))


def declaring_files(instance: Instance, seen: Preprocessed) -> list[str]:
    """Those that declare the template. A friend's are those of the classes that it takes."""
    is_member = instance.is_member_of_template and instance.form is not Form.CLASS_TABLE
    files = _declaring(instance.path[:-1] if is_member else instance.path, seen)
    if is_member:
        return files
    words = sorted(identifiers(instance.signature))
    if not files:
        return _declaring((*words, ""), seen)
    name = "operator" if instance.path[-1].startswith("operator") else instance.path[-1]
    for path, found in (each for word in words for each in seen.declarations(word)):
        if is_a_class(found) and {"friend", name} <= found.body_words and "std" not in found.namespace:
            files.append(path)
    return list(dict.fromkeys(files))


class _Likeness(NamedTuple):
    """Of a declaration and a definition. The greater, the likelier that they are of one template."""

    is_in_scope: bool
    is_spelt_alike: bool
    similarity: float


def _types(found: Declaration, tokens: Iterable[str]) -> list[str]:
    return ["$" if token in found.template_parameters else token for token in tokens if token != "const"]


def _likeness_of_class(found: Declaration, member: Declaration, instance: Instance) -> _Likeness | None:
    own = (*found.namespace, *found.qualifier, found.name)
    if found.kind is not Kind.TYPE or not found.is_definition or own != instance.path[: len(own)]:
        return None
    is_of_the_primary = set(member.pattern) <= {"<", "$", ",", "...", ">"}
    similarity = SequenceMatcher(None, _types(found, found.arguments), member.pattern).ratio()
    # A specialization may differ from the primary only in its constraints.
    has_the_same_head = _types(found, found.template_head) == _types(member, member.template_head)
    is_spelt_alike = similarity == 1 and (has_the_same_head or not is_of_the_primary)
    return _Likeness(is_spelt_alike or found.is_specialization != is_of_the_primary, is_spelt_alike, similarity)


def _similarity(found: Declaration, definition: Declaration) -> float:
    declared, defined = (
        _types(each, (token for tokens in each.parameter_types for token in (*tokens, ",")))
        for each in (found, definition)
    )
    return SequenceMatcher(None, declared, defined).ratio()


def _likeness_of_function(found: Declaration, definition: Declaration, instance: Instance) -> _Likeness | None:
    is_in_scope = found.namespace == instance.path[:-1]
    if found.kind is Kind.TYPE:
        friends = [each for each in friends_in(found.body) if each.name == definition.name]
        similarity = max((_similarity(each, definition) for each in friends), default=0)
        # Unless it takes the same types, one at namespace scope comes first.
        return _Likeness(is_in_scope and similarity == 1, False, similarity) if friends else None
    if found.name != definition.name or not found.is_template or found.is_definition:
        return None
    return _Likeness(is_in_scope, signature_of(found) == signature_of(definition), _similarity(found, definition))


def announcing(definition: Declaration, instance: Instance, seen: Preprocessed) -> list[str]:
    """The files that may declare it, the likeliest first. Those that spell it alike rule out the others."""
    files = declaring_files(instance, seen)
    scopes = [found for name in definition.qualifier[-1:] for _, found in seen.declarations(name)]
    is_a_member = any(found.kind is Kind.TYPE for found in scopes)
    likeness_of = _likeness_of_class if is_a_member else _likeness_of_function
    by_likeness = defaultdict(set)
    for name in instance.path if is_a_member else [*instance.path, *identifiers(instance.signature)]:
        for path, found in seen.declarations(name):
            if path in files and (likeness := likeness_of(found, definition, instance)):
                by_likeness[likeness].add(path)
    if not by_likeness:
        return []
    best = max(by_likeness)
    if best.is_spelt_alike:
        # The later ones only repeat the first.
        return in_order(by_likeness[best], seen)
    return [path for each in sorted(by_likeness, reverse=True) for path in in_order(by_likeness[each], seen)[::-1]]


def in_order(headers: Iterable[str], seen: Preprocessed) -> list[str]:
    return sorted(headers, key=lambda path: seen.finished.get(path, END))


def placed_after(header: str, paths: Iterable[str], scan: Scan) -> tuple[Definitions, ...]:
    """The files, each to be read right after the #include that brought in the header."""
    before, after = scan.before, scan.after
    if header in before:
        anchor, rank = before.anchors[header], before.finished.get(header, 0)
    elif header in after:
        anchor, rank = after.anchors[header], len(before.finished) + after.finished.get(header, 0)
    else:
        anchor, rank = END, 0
    return tuple(Definitions(path, header, anchor, rank) for path in paths)
