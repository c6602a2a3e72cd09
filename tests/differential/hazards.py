"""Pieces of C++ that behave differently if an instance is compiled in the wrong place, or too often.

Each function takes a random generator and a suffix that makes its names unique: `macro(rng, "0_1")` reads STEP0_1.
Start-up code only adds to a total, through `note`, so no output depends on the order of initialisation.
"""

from .model import ONCE, Hazard

FRUITS = ("fruit::Apple", "fruit::Pear", "fruit::Plum")


def number(rng):
    return rng.randrange(2, 1000)


def in_source_or_header(rng, stem, texts):
    """Return the lines that bring each text into a source, and the headers that those lines include."""
    choices = []
    files = {}
    for index, text in enumerate(texts):
        if rng.random() < 0.5:
            choices.append(text)
        else:
            name = f"{stem}_{index}.h"
            files[name] = f'#pragma once\n#include "common.h"\n{text}\n'
            choices.append(f'#include "{name}"')
    return tuple(choices), files


def overload(rng, n):
    """A better overload, which counts if it precedes the definitions or if argument-dependent lookup finds it."""
    texts = []
    for parameter in ("int", "long"):
        text = f"template <class T> int pick{n}(const T&, {parameter}) {{ return {number(rng)}; }}"
        if rng.random() < 0.5:
            text = f"namespace fruit {{ {text} }}"
        texts.append(text)
    choices, files = in_source_or_header(rng, f"pick{n}", texts)
    return Hazard(
        header=f"template <class T> int pick{n}(const T&, ...) {{ return 1; }}",
        body=f"sum += pick{n}(x, 0);",
        choices=choices,
        files=files,
        contextual=True,
    )


def plain_overload(rng, n):
    """A call that does not depend on T, and so sees only the overloads before the definitions."""
    choices, files = in_source_or_header(rng, f"rank{n}", [f"inline int rank{n}(int) {{ return {number(rng)}; }}"])
    return Hazard(
        header=f"inline int rank{n}(long) {{ return 1; }}",
        body=f"sum += rank{n}(0);",
        choices=choices,
        files=files,
        contextual=True,
    )


def trait(rng, n):
    """A trait that is specialized in a header, in a source or in the definitions."""
    primary = f'#include "Trait{n}.h"'
    texts = []
    for fruit in FRUITS:
        texts.append(f"{primary}\ntemplate <> struct Trait{n}<{fruit}> {{ enum {{ value = {number(rng)} }}; }};")
    definitions = ""
    if rng.random() < 0.5:
        definitions = texts.pop(rng.randrange(len(texts)))
    choices, files = in_source_or_header(rng, f"Trait{n}", texts)
    files[f"Trait{n}.h"] = f"#pragma once\ntemplate <class T> struct Trait{n} {{ enum {{ value = 1 }}; }};\n"
    return Hazard(
        header=primary,
        definitions=definitions,
        body=f"sum += Trait{n}<T>::value;",
        choices=choices,
        files=files,
        contextual=True,
    )


def macro(rng, n):
    """A macro that is set between the includes, and has a default in the definitions."""
    texts = [
        f"#undef STEP{n}\n#define STEP{n} {number(rng)}",
        f"#ifndef STEP{n}\n#define STEP{n} {number(rng)}\n#endif",
    ]
    choices, files = in_source_or_header(rng, f"step{n}", texts)
    return Hazard(
        definitions=f"#ifndef STEP{n}\n#define STEP{n} 1\n#endif",
        body=f"sum += STEP{n};",
        choices=choices,
        files=files,
        contextual=True,
    )


def pack(rng, n):
    """A struct whose size depends on a pragma among the includes."""
    struct = f"template <class T> struct Padded{n} {{ char tag; double amount; }};"
    place = rng.choice(["header", "definitions"])
    return Hazard(
        **{place: struct},
        body=f"sum += sizeof(Padded{n}<T>);",
        choices=("#pragma pack(1)", "#pragma pack(2)"),
        closing="#pragma pack()",
        contextual=True,
    )


def mock(rng, n):
    """A function that one program defines plainly, and another replaces with an inline one."""
    return Hazard(
        header=f"int now{n}();",
        body=f"sum += now{n}();",
        mock=f"inline int now{n}() {{ return {number(rng)}; }}",
        real=f"int now{n}() {{ return 1; }}",
    )


def header_state(rng, n):
    """A header's file-local variable, which the source writes and the instance reads or writes."""
    header, variable = rng.choice(
        [
            (f"static int level{n} = 1;", f"level{n}"),
            (f"namespace {{ int level{n}; }}", f"level{n}"),
            (f"static inline int& level{n}() {{ static int kept; return kept; }}", f"level{n}()"),
        ]
    )
    return Hazard(
        header=header,
        body=rng.choice([f"sum += {variable};", f"sum += ++{variable};"]),
        before=f"{variable} += {number(rng)} + $SOURCE;",
        after=f"show({variable});",
        private=True,
    )


def header_registrar(rng, n):
    """Start-up code in a header, which runs for each source or, if it is inline, once."""
    registrar = (
        f"struct Registrar{n} {{ Registrar{n}() {{ note({number(rng)}); }} }};\nstatic Registrar{n} registrar{n};"
    )
    forms = [registrar, f"static int noted{n} = note({number(rng)});", f"inline int noted{n} = note({number(rng)});"]
    return Hazard(header=rng.choice(forms))


def definitions_state(rng, n):
    """A counter in the definitions, which all the instances of a program share."""
    storage = rng.choice(["static ", "static ", "inline ", ""])
    return Hazard(definitions=f"{storage}int calls{n} = {number(rng)};{ONCE}", body=f"sum += ++calls{n};")


def definitions_function(rng, n):
    """A plain function among the templates, which a program may hold only once."""
    return Hazard(definitions=f"int helper{n}() {{ return {number(rng)}; }}{ONCE}", body=f"sum += helper{n}();")


def definitions_registrar(rng, n):
    """Start-up code in the definitions."""
    storage = rng.choice(["static ", "inline "])
    return Hazard(definitions=f"{storage}int enrolled{n} = note({number(rng)});{ONCE}", starts=True)


def static_member(rng, n):
    """A static member with a dynamic initialiser, and one of the ways to have it instantiated."""
    argument = rng.choice(["fruit::Apple", "Tag<$SOURCE>"])
    way = rng.choice(
        [
            {"body": f"sum += Entry{n}<T>::entry;"},
            {"body": f"(void)&Entry{n}<T>::entry;"},
            {"after": f"show(Entry{n}<{argument}>::entry);"},
            {"after": f"(void)&Entry{n}<{argument}>::entry;", "silent": True},
            {"declaration": f"template struct Entry{n}<Tag<$SOURCE>>;", "silent": True},
        ]
    )
    return Hazard(
        header=f"template <class T> struct Entry{n} {{ static int entry; }};",
        definitions=f"template <class T> int Entry{n}<T>::entry = note({number(rng)});",
        **way,
    )


def specialized_header_member(rng, n):
    """A member with a body in the header, and an inline specialization in the definitions."""
    return Hazard(
        header=f"template <class T> struct Label{n} {{ static int id() {{ return 1; }} }};",
        definitions=f"template <> inline int Label{n}<fruit::Apple>::id() {{ return {number(rng)}; }}",
        body=rng.choice(["", f"sum += Label{n}<T>::id();"]),
        after=f"show(Label{n}<fruit::Apple>::id());",
        silent=True,
    )


def sets_tuning(rng):
    """A macro that the definitions leave behind for whatever follows them."""
    return Hazard(definitions=f"#undef TUNING\n#define TUNING {number(rng)}", sets_tuning=True)


def reads_tuning():
    return Hazard(body="#ifdef TUNING\nsum += TUNING;\n#endif", contextual=True, reads_tuning=True)


WEIGHTS = {
    overload: 4,
    plain_overload: 2,
    trait: 3,
    macro: 3,
    pack: 2,
    mock: 2,
    header_state: 2,
    header_registrar: 2,
    definitions_state: 1,
    definitions_function: 0.5,
    definitions_registrar: 1,
    static_member: 3,
    specialized_header_member: 1,
}


def add_hazard(rng, template, kinds=WEIGHTS):
    weights = [WEIGHTS[kind] for kind in kinds]
    [kind] = rng.choices(list(kinds), weights)
    suffix = f"{template.name.removeprefix('Box')}_{len(template.hazards)}"
    template.hazards.append(kind(rng, suffix))
