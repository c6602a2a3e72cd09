"""What a class declares, read as if each member stood outside it."""

import functools
import re
from dataclasses import replace

from scons_inst.cxx.declaration import Declaration, Kind
from scons_inst.cxx.outline import Skimmer, Unbalanced

_ACCESS = re.compile(r"\b(?:public|protected|private)\s*:(?!:)")


@functools.lru_cache(maxsize=1 << 14)
def members_of(found: Declaration) -> list[Declaration]:
    """Those of nested classes too. Each has the class as its qualifier, and is a template if that is."""
    start, end = found.body.find("{"), found.body.rfind("}")
    if found.kind is not Kind.TYPE or start < 0:
        return []
    skimmer = Skimmer(_ACCESS.sub("", found.body[start + 1 : end]))
    try:
        skimmer.run()
    except (Unbalanced, RecursionError):
        return []
    members = []
    for each in skimmer.declarations:
        member = replace(
            each,
            kind=Kind.FUNCTION if each.kind is Kind.MACRO_CALL else each.kind,
            scope=found.scope,
            qualifier=(found.name,),
            template_parameters=each.template_parameters | found.template_parameters,
            is_template=each.is_template or found.is_template,
        )
        members += [member, *members_of(member)]
    return members


def static_variables(found: Declaration) -> list[Declaration]:
    members = members_of(found) if "static" in found.body else []
    return [each for each in members if each.kind is Kind.VARIABLE and "static" in each.specifiers]
