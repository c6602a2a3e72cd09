"""Writes a project out as text: `files_of(project)["Box0.tpp"]`. No standard header is used, for speed."""

from .model import hazards_of

COMMON = """\
#pragma once
extern "C" int printf(const char*, ...);
inline void show(unsigned number) { printf(" %u", number); }

inline int started;
inline int note(int amount) { started += amount; return amount; }

inline int digest(const char* text) { return *text ? (*text + 3 * digest(text + 1)) % 9973 : 0; }
inline int value(int x) { return x; }
template <class T> int value(const T& x) { return x(); }

template <int N> struct Tag {};
template <int N> struct Own { int operator()() const { return N; } };
template <class T> struct Wrap { T inner; int operator()() const { return value(inner) + 1; } };
namespace fruit {
struct Apple { int operator()() const { return 2; } };
struct Pear { int operator()() const { return 3; } };
struct Plum { int operator()() const { return 5; } };
}
"""

MEMBERS = "{ int operator()() const { return __LINE__ + digest(__FILE__); } };"

# The type of each argument, and an object of it. $ITEM is a struct that the source defines.
ARGUMENTS = {
    "apple": ("fruit::Apple", "fruit::Apple{}"),
    "pear": ("fruit::Pear", "fruit::Pear{}"),
    "plum": ("fruit::Plum", "fruit::Plum{}"),
    "int": ("int", "7"),
    "own": ("Own<$SOURCE>", "Own<$SOURCE>{}"),
    "item": ("$ITEM", "$ITEM{}"),
    "hidden": ("Hidden", "Hidden{}"),
    "local": ("Local", "Local{}"),
    "lambda": ("decltype(lambda)", "lambda"),
}


def files_of(project):
    files = {"SConstruct": sconstruct(project), "common.h": COMMON}
    for chain in project.chains:
        for template, following in zip(chain, [*chain[1:], None], strict=True):
            files[template.header] = header(template, following)
            files[template.definitions] = definitions(template, following)
            for hazard in template.hazards:
                files.update(hazard.files)
    for source in project.sources:
        files[source.name] = source_text(project, source)
    return files


def text_of(lines):
    return "".join(f"{line}\n" for line in lines if line)


def sconstruct(project):
    lines = [f"env = Environment(tools=['default', 'inst'], CXX={project.cxx!r}, CXXFLAGS={project.flags!r})"]
    for source in project.sources:
        lines.append(f"s{source.number} = env.Object({source.name!r})")
    libraries = ""
    if project.library:
        members = " + ".join(f"s{source.number}" for source in project.library)
        lines.append(f"env.StaticLibrary('parts', {members})")
        libraries = ", LIBS=['parts'], LIBPATH=['.']"
    for program in project.programs:
        objects = " + ".join(f"s{source.number}" for source in program.sources if source not in project.library)
        lines.append(f"env.Program({program.name!r}, {objects}{libraries})")
    return text_of(lines)


def cmake_lists(project):
    lines = [
        "cmake_minimum_required(VERSION 3.21)",
        f"set(CMAKE_CXX_COMPILER {project.cxx})",
        "project(Random CXX)",
        "find_package(SconsInst REQUIRED)",
        f"add_compile_options({' '.join(project.flags)})",
        "set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR})",
    ]
    if project.library:
        lines.append(f"add_library(parts STATIC {' '.join(source.name for source in project.library)})")
        lines.append("link_libraries(parts)")
    for program in project.programs:
        sources = " ".join(source.name for source in program.sources if source not in project.library)
        lines += [f"add_executable({program.name} {sources})", f"scons_inst({program.name})"]
    # The oracle names its sources from their folder.
    return text_of([*lines[:5], "add_compile_options(-ffile-prefix-map=${CMAKE_SOURCE_DIR}/=)", *lines[5:]])


def makefile(project):
    lines = [f"CXX = scons-inst run {project.cxx}", f"CXXFLAGS = -MMD {' '.join(project.flags)}"]
    lines.append(f"all: {' '.join(program.name for program in project.programs)}")
    library = "libparts.a" if project.library else ""
    if library:
        lines += [f"{library}: {' '.join(f's{each.number}.o' for each in project.library)}", "\t$(AR) rcs $@ $^"]
    for program in project.programs:
        objects = " ".join(f"s{source.number}.o" for source in program.sources if source not in project.library)
        lines += [f"{program.name}: {objects} {library}", "\t+$(CXX) -o $@ $^"]
    return text_of([*lines, "-include $(wildcard *.d *.inst/deps.mk)"])


def call(template, argument_type, argument):
    if template.form == "member":
        return f"{template.name}<{argument_type}>().get({argument})"
    if template.form == "static":
        return f"{template.name}<{argument_type}>::get({argument})"
    return f"get{template.name}({argument})"


def signature(template, argument_type):
    if template.form == "function":
        return f"unsigned get{template.name}(const {argument_type}& x)"
    qualifier = " const" if template.form == "member" else ""
    return f"unsigned {template.name}<{argument_type}>::get(const {argument_type}& x){qualifier}"


def header(template, following):
    guard = f"{template.name.upper()}_H"
    lines = [f"#ifndef {guard}", f"#define {guard}", '#include "common.h"']
    if template.includes_next_in_header:
        lines.append(f'#include "{following.header}"')
    lines.append(f"inline int base{template.name}() {{ return {template.header_value}; }}")
    for hazard in template.hazards:
        lines.append(hazard.header)
    if template.form == "member":
        lines.append(f"template <class T> struct {template.name} {{ unsigned get(const T& x) const; }};")
    elif template.form == "static":
        lines.append(f"template <class T> struct {template.name} {{ static unsigned get(const T& x); }};")
    else:
        lines.append(f"template <class T> {signature(template, 'T')};")
    if template.switch:
        lines += [f"#ifdef {template.switch}", f'#include "{template.definitions}"', "#endif"]
    return text_of([*lines, "#endif"])


def definitions(template, following):
    guard = f"{template.name.upper()}_DEFINITIONS"
    lines = [f"#ifndef {guard}", f"#define {guard}", f'#include "{template.header}"']
    if following and not template.includes_next_in_header:
        lines.append(f'#include "{following.header}"')
    for hazard in template.hazards:
        lines.append(hazard.definitions)

    lines.append(f"template <class T> {signature(template, 'T')} {{")
    lines.append(f"    unsigned sum = value(x) + 3 * base{template.name}() + 5 * {template.definitions_value};")
    for hazard in template.hazards:
        if hazard.body:
            lines.append("    sum *= 31;")
            for line in hazard.body.splitlines():
                lines.append(line if line.startswith("#") else f"    {line}")
    if following and template.wraps:
        lines.append(f"    sum = 31 * sum + {call(following, 'Wrap<T>', 'Wrap<T>{x}')};")
    elif following:
        lines.append(f"    sum = 31 * sum + {call(following, 'T', 'x')};")
    lines += ["    return sum;", "}"]

    if template.specialized:
        body = f"{{ return x() + {template.definitions_value}; }}"
        lines.append(f"template <> inline {signature(template, 'fruit::Apple')} {body}")
    return text_of([*lines, "#endif"])


def source_text(project, source):
    lines = ['#include "common.h"']
    for use in source.uses:
        lines += use.lines
        if source.mocked:
            for hazard in hazards_of(use.templates):
                lines.append(hazard.mock)

    # An edit of this body moves the types below, and so changes their __LINE__.
    lines += [f"int revision{source.number}() {{", "    int total = 0;"]
    for revision in range(source.revision):
        lines += [f"    int added{revision} = {revision + 1};", f"    total += added{revision};"]
    lines += ["    return total;", "}"]

    arguments = set()
    for use in source.uses:
        arguments.update(use.arguments)
        for hazard in use.hazards:
            lines.append(hazard.declaration)
    if "item" in arguments:
        lines.append(f"struct $ITEM {MEMBERS}")
    if "hidden" in arguments:
        lines.append(f"namespace {{ struct Hidden {MEMBERS} }}")

    lines += run_function(source, arguments)
    if source.is_main:
        lines += main_function(project, source)
    # No two mains are linked together, so their different structs may have one name.
    item = "Item" if source.is_main else f"Item{source.number}"
    return text_of(lines).replace("$ITEM", item).replace("$SOURCE", str(source.number))


def run_function(source, arguments):
    statements = [f'printf("{source.name}:");', f"show(revision{source.number}());"]
    if "local" in arguments:
        statements.append(f"struct Local {MEMBERS}")
    if "lambda" in arguments:
        statements.append("auto lambda = [] { return __LINE__; };")
    for use in source.uses:
        for hazard in use.hazards:
            statements.append(hazard.before)
        for argument in use.arguments:
            statements.append(f"show({call(use.templates[0], *ARGUMENTS[argument])});")
        for hazard in use.hazards:
            statements.append(hazard.after)

    lines = [f"void run{source.number}() {{"]
    for statement in statements:
        if statement:
            lines.append(f"    {statement}")
    if source.reads_tuning:
        lines += ["#ifdef TUNING", "    show(TUNING);", "#endif"]
    return [*lines, '    printf("\\n");', "}"]


def main_function(project, source):
    [program] = [program for program in project.programs if program.sources[0] is source]
    lines = []
    if not source.mocked:
        for hazard in hazards_of(project.templates()):
            lines.append(hazard.real)
    for other in program.sources[1:]:
        lines.append(f"void run{other.number}();")
    lines.append("int main() {")
    for other in program.sources:
        lines.append(f"    run{other.number}();")
    return [*lines, '    printf("started: %d\\n", started);', "}"]
