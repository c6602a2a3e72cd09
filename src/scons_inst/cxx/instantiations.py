"""The templates of which a source seems to make instances for other objects. A compile has the last word.

template class Store<int>;
template <> int hook(int) { return 0; }
template <class T> int Store<T>::put(T) { ... }        // a macro may instantiate it
"""

import re

from scons_inst.render import decode

_EXPLICIT = re.compile(rb"template(?<![\w.>:]template)(?<!extern template)(?:\s*<\s*>|\s+(?=\w))([^;{]{0,500})")
_MEMBER = re.compile(rb"template\s*<[^;{(]{0,500}?(\w+)\s*<[^;{(]{0,200}>\s*::")
_QUOTED_INCLUDE = re.compile(rb'include\s*"([^"\n]+)"')


def instantiated_names(text: bytes) -> set[str]:
    heads = [*_EXPLICIT.findall(text), *_MEMBER.findall(text)]
    return set(re.findall(r"\w+", decode(b" ".join(heads))))


def quoted_includes(text: bytes) -> list[str]:
    """The names that it includes in quotes. A unity build has its sources among them."""
    return [decode(name) for name in _QUOTED_INCLUDE.findall(text)]
