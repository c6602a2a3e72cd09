"""A list applied to a build: every program must print what it prints without hoisting."""

import os
import re
import shutil

import pytest

BOX = """
#pragma once
#ifndef SCALE
#define SCALE 1
#endif
template <class T> struct Traits { static int bonus() { return 0; } };
inline int weigh(long) { return 1; }
template <class T> struct Box {
    int get(T x) const;
    const char* file() const { return __FILE__; }
    int next() { static int count; return ++count; }
};
template <class T> int Box<T>::get(T x) const {
    if (x < 0) throw 7;
    return SCALE * x + Traits<T>::bonus() + weigh(x);
}
"""
GET = "int Box<int>::get(int) const"
GET_SYMBOL = "_ZNK3BoxIiE3getEi"
MAIN = """
#include <stdio.h>
int a(), b();
int main() { int first = a(); printf("%d %d\\n", first, b()); }
"""
ONE_PROGRAM = "env.Program('app', ['a.cpp', 'b.cpp', 'main.cpp'])"
TWO_PROGRAMS = (
    "main = env.Object('main.cpp')\nenv.Program('app', ['a.cpp', 'b.cpp', main])\nenv.Program('other', ['c.cpp'])"
)
COMPILERS = ["g++", "clang++-16"]


def user(name, body="return Box<int>().get(10);", before="", after=""):
    return f'{before}\n#include "box.h"\n{after}\nint {name}() {{ {body} }}\n'


def other_program(**parts):
    return user("c", **parts) + '#include <stdio.h>\nint main() { printf("%d\\n", c()); }\n'


def listed(*declarations, sources=("a.cpp", "b.cpp", "c.cpp"), includes=('"box.h"',), build="unoptimised"):
    lines = [f"source {name}" for name in sources] + [f"#include {name}" for name in includes]
    lines += [f"extern template {each};" for each in declarations]
    return "\n".join(["// Written by `scons inst`", f"[{build}]", *lines, ""])


def lay(project, files=(), targets=ONE_PROGRAM, settings=""):
    script = (
        "env = Environment(tools=['default', 'inst'], INST_HOIST=ARGUMENTS.get('HOIST', '1'),\n"
        f"    CXX=ARGUMENTS.get('CXX', 'g++'), {settings})\n{targets}\n"
    )
    usual = {"box.h": BOX, "a.cpp": user("a"), "b.cpp": user("b"), "main.cpp": MAIN, "templateHoist.txt": listed(GET)}
    return project.write({"SConstruct": script, **usual, **dict(files)})


def same_output(project, *arguments, programs=("app",)):
    """What the programs print, which must not depend on hoisting. The hoisted build is left in place."""
    outputs = []
    for switch in "01":
        project.log = project.scons("-j2", f"HOIST={switch}", *arguments)
        outputs.append("".join(project.run(project / name) for name in programs))
    assert outputs[0] == outputs[1]
    return outputs[1]


def leaves_out(project, name, symbol=GET_SYMBOL):
    return symbol in project.run("nm", "-u", name).split()


def compiled(log):
    return re.findall(r"-o (\S+)\.os? -c", log)


def test_instances_are_compiled_once_and_an_edit_recompiles_one_source(project):
    body = "try { Box<int>().get(-1); } catch (int thrown) { return thrown + Box<int>().next(); } return 0;"
    files = {"a.cpp": user("a", body), "b.cpp": user("b", "return Box<int>().get(Box<int>().next());")}
    lay(
        project,
        {**files, "templateHoist.txt": listed(GET, "int Box<int>::next()")},
        settings="CXXFLAGS='-Wall -Werror'",
    )
    before = sorted(os.listdir(project.folder))
    assert same_output(project) == "8 3\n"
    assert leaves_out(project, "a.o")
    assert leaves_out(project, "b.o")

    project.write({"a.cpp": user("a", "return Box<long>().get(1);")})
    assert project.build() == "2 2\n"
    assert compiled(project.log) == ["a"]
    project.edit("a.cpp", "return", "int unused = 0; (void)unused; return")
    assert project.build() == "2 2\n"
    assert compiled(project.log) == ["a"]
    assert "hoisted instance" not in project.log

    project.edit("box.h", "SCALE 1", "SCALE 5")
    assert project.build() == "6 6\n"
    project.scons("-c")
    assert sorted(set(os.listdir(project.folder)) - {".sconsign.dblite"}) == before


def test_without_a_list_the_build_is_an_ordinary_one(project):
    lay(project)
    (project / "templateHoist.txt").unlink()
    assert project.build() == "11 11\n"
    assert "inst" not in project.log
    assert not leaves_out(project, "a.o")


MEANINGS = {
    "specialized member": {"after": "template <> int Box<int>::get(int) const { return 42; }"},
    "specialized trait": {"after": "template <> struct Traits<int> { static int bonus() { return 31; } };"},
    "trait from a header": {"after": '#include "bonus.h"'},
    "trait from a macro": {"after": '#include "macro.h"\nBONUS(int)'},
    "macro": {"before": "#define SCALE 41 / 10. * 1"},
    "earlier overload": {"before": "inline int weigh(int) { return 32; }"},
}


def test_a_source_that_gives_an_instance_another_meaning_keeps_its_own(project):
    trait = "template <> struct Traits<{}> {{ static int bonus() {{ return 31; }} }};\n"
    names = [f"c{number}" for number in range(len(MEANINGS))]
    files = {f"{name}.cpp": other_program(**parts) for name, parts in zip(names, MEANINGS.values(), strict=True)}
    files |= {"bonus.h": trait.format("int"), "macro.h": "#define BONUS(T) " + trait.format("T")}
    files["idle.cpp"] = user("idle", "return 0;")
    files["templateHoist.txt"] = listed(GET, sources=[f"{name}.cpp" for name in ["a", "b", "idle", *names]])
    others = f"idle = env.Object('idle.cpp')\nfor name in {names}: env.Program(name, [name + '.cpp', idle])"
    lay(project, files, f"{ONE_PROGRAM}\n{others}")
    assert same_output(project, programs=["app", *names]) == "11 11\n" + "42\n" * len(names)
    assert leaves_out(project, "a.o")
    assert leaves_out(project, "c1.o")


def test_a_later_overload_that_the_argument_finds(project):
    header = "#pragma once\nnamespace lib { enum Id { one }; inline int rank(int) { return 1; }\n"
    header += "template <class T> int ranked(T x) { return rank(x); } }\n"
    call = "return lib::ranked(lib::one);"
    files = {"box.h": header, "a.cpp": user("a", call), "b.cpp": user("b", call)}
    files["c.cpp"] = other_program(body=call, after="namespace lib { int rank(Id) { return 42; } }")
    lay(project, {**files, "templateHoist.txt": listed("int lib::ranked<lib::Id>(lib::Id)")}, TWO_PROGRAMS)
    assert same_output(project, programs=["app", "other"]) == "1 1\n42\n"
    assert "ranked" in project.run("nm", "-u", "a.o")


def test_a_specialization_in_an_archive_is_not_hidden(project):
    declared = "template <> int Box<int>::get(int) const"
    files = {"c.cpp": other_program(after=f"{declared};"), "special.cpp": user("s", after=declared + " { return 42; }")}
    lay(project, files, "env['LIBS'] = env.Library('special.cpp')\n" + TWO_PROGRAMS)
    assert same_output(project, programs=["app", "other"]) == "11 11\n42\n"
    assert "no longer serves a.cpp: a library defines Box<int>::get(int) const too" in project.scons(
        "inst-check", status=2
    )


def test_an_archive_member_with_a_copy_is_not_pulled_in(project):
    noisy = user("n", before='#include <stdio.h>\nstatic int loaded = puts("pulled");')
    lay(project, {"noisy.cpp": noisy}, "env['LIBS'] = env.Library('noisy.cpp')\n" + ONE_PROGRAM)
    assert same_output(project) == "11 11\n"


def test_start_up_code_that_only_dead_code_asks_for(project):
    body = "if (false) Box<int>().get(0); return 1;"
    lay(project, {"box.h": NOISY.replace("BODY", "id"), "a.cpp": user("a", body), "b.cpp": user("b", body)})
    assert same_output(project) == "header\nmember\nheader\n1 1\n"


def test_a_hoisted_instance_may_need_a_hidden_one(project):
    header = BOX.replace("SCALE * x", "far(x)").replace("inline int weigh", '#include "far.h"\ninline int weigh')
    files = {"far.h": "template <class T> int far(T);", "far.tpp": "template <class T> int far(T x) { return 2 * x; }"}
    lay(project, {"box.h": header, **files})
    assert same_output(project) == "21 21\n"


def test_an_inline_variable_is_still_initialised(project):
    header = BOX.replace("SCALE * x", "start + x").replace(
        "inline int weigh", "int f();\ninline int start = f();\ninline int weigh"
    )
    files = {"box.h": header, "c.cpp": "int f() { return 30; }\n"}
    lay(project, files, ONE_PROGRAM.replace("['a", "['c.cpp', 'a"), "CXXFLAGS='-std=c++17'")
    assert same_output(project, "CXX=clang++-16") == "41 41\n"


def test_code_for_a_sources_own_types_does_not_stop_hoisting(project):
    own = "struct Mine {};\ntemplate <> struct Traits<Mine> {};\nint weigh(const Mine&);\nusing namespace std;"
    own += "\nint declared(int n) { return n; }\nnamespace mine { int weigh(int); }"
    files = {"a.cpp": user("a", before="#include <cstddef>", after=own), "box.h": BOX + "int declared(int);\n"}
    lay(project, files)
    assert same_output(project) == "11 11\n"
    assert leaves_out(project, "a.o")


def test_a_numeric_header_that_changes_an_overload(project):
    header = "#pragma once\nint abs(short);\ntemplate <class T> int size(T x) { return 10 * abs(x); }\n"
    call = "return size(-2.5);"
    files = {
        "box.h": header,
        "a.cpp": user("a", call),
        "b.cpp": user("b", call, after="int abs(short x) { return -x; }"),
    }
    files["c.cpp"] = other_program(body=call, before="#include <math.h>")
    files["d.cpp"] = user("d", call)
    files["templateHoist.txt"] = listed("int size<double>(double)", sources=["a.cpp", "c.cpp", "d.cpp"])
    lay(project, files, TWO_PROGRAMS.replace("'b.cpp'", "'b.cpp', 'd.cpp'"))
    assert same_output(project, programs=["app", "other"]) == "20 20\n25\n"
    assert leaves_out(project, "a.o", "_Z4sizeIdEiT_")


def test_sources_with_other_flags_or_without_the_header(project):
    targets = TWO_PROGRAMS.replace("['c.cpp']", "['c.cpp'], CPPDEFINES={'SCALE': 3}").replace("main]", "main, 'd.cpp']")
    unrelated = (
        "template <class T> struct Box { int get(T) const { return 5; } };\nint b() { return Box<char>().get(0); }\n"
    )
    files = {"b.cpp": unrelated, "c.cpp": other_program(), "d.cpp": user("d")}
    lay(project, {**files, "templateHoist.txt": listed(GET, sources=[f"{name}.cpp" for name in "abcd"])}, targets)
    assert same_output(project, programs=["app", "other"]) == "11 5\n31\n"
    assert [leaves_out(project, f"{name}.o") for name in "acd"] == [True, False, True]


def test_the_first_copy_in_a_link_still_wins(project):
    first = user("c", before="#define SCALE 3")
    lay(project, {"c.cpp": first}, "env.Program('app', ['c.cpp', 'a.cpp', 'b.cpp', 'main.cpp'])")
    assert same_output(project) == "31 31\n"
    assert leaves_out(project, "a.o")


@pytest.mark.parametrize("cxx", COMPILERS)
def test_stale_lines_break_nothing_and_are_reported(project, cxx):
    header = BOX + "struct Odd {};\ntemplate <class T> struct Quiet { ~Quiet() = default; };\n"
    stale = ["int Box<Gone>::get(Gone) const", "long Box<int>::next()", "int Box<Odd>::get(Odd) const"]
    idle = ["int Box<short>::get(short) const", "Quiet<int>::~Quiet()"]
    lay(project, {"box.h": header, "templateHoist.txt": listed(stale[0], idle[1], GET, *stale[1:], idle[0])})
    assert same_output(project, f"CXX={cxx}") == "11 11\n"
    assert "error" not in project.log
    assert "templateHoist.txt is stale" in project.log
    assert leaves_out(project, "a.o")
    assert "Box<short>" not in project.run("nm", "-C", "app")
    report = project.scons("inst-check", f"CXX={cxx}", status=2)
    assert all(f"no longer compiles: extern template {each};" in report for each in stale[:2])
    assert all(f"no source needs: extern template {each};" in report for each in (stale[2], idle[0]))
    assert "c.cpp is not in the build" in report
    assert GET not in report


@pytest.mark.parametrize("text", [listed("int gone<int>()"), listed(GET) + "<<<<<<< HEAD\n"])
def test_a_list_that_is_of_no_use_gives_an_ordinary_build(project, text):
    lay(project, {"templateHoist.txt": text})
    project.log = project.scons()
    assert project.run(project / "app") == "11 11\n"
    assert "`scons inst`" in project.log
    assert "templateHoist.txt is stale" in project.scons("inst-check", status=2)


NOISY = """
#pragma once
#include <stdio.h>
inline int say(const char* text) { return puts(text); }
static int once_a_source = say("header");
template <class T> struct Box { static int id; static int plain; int get(T x) const; };
template <class T> int Box<T>::id = say("member");
template <class T> int Box<T>::plain = 100;
template <class T> int Box<T>::get(T x) const { return BODY; }
"""


@pytest.mark.parametrize(
    ("body", "expected", "moves"),
    [
        ("x + ++plain", "header\nheader\n111 112\n", True),
        ("x + ++once_a_source - 7", "header\nheader\n11 12\n", False),
        ("x + id - 7", "header\nmember\nheader\n10 10\n", False),
        ("(void)id, x", "header\nmember\nheader\n10 10\n", False),
    ],
)
def test_static_data_is_initialised_as_often_and_as_early(project, body, expected, moves):
    lay(project, {"box.h": NOISY.replace("BODY", body)})
    assert same_output(project) == expected
    assert ("without hoisting" not in project.log) == moves


def test_a_target_gets_only_the_instances_that_it_uses(project):
    header = BOX + "int elsewhere();\ntemplate <class T> int far() { return elsewhere(); }\n"
    files = {"box.h": header, "b.cpp": user("b", "return far<int>();"), "c.cpp": other_program()}
    files["far.cpp"] = '#include <stdio.h>\nstatic int loaded = puts("far");\nint elsewhere() { return loaded > 0; }\n'
    files["templateHoist.txt"] = listed(GET, "int far<int>()")
    lay(project, files, "env['LIBS'] = env.Library('far.cpp')\n" + TWO_PROGRAMS)
    assert same_output(project, programs=["app", "other"]) == "far\n11 1\n11\n"
    assert leaves_out(project, "b.o", "_Z3farIiEiv")


def test_an_archive_links_without_the_tool_and_objects_can_be_reused(project):
    targets = (
        "objects = env.Object(['a.cpp', 'b.cpp'])\nenv.Library('box', objects)\n"
        "env.Program('app', [objects, 'main.cpp'], INST=False)"
    )
    lay(project, targets=targets)
    assert same_output(project) == "11 11\n"
    assert leaves_out(project, "a.o")
    project.run("g++", "main.o", "libbox.a", "-o", "plain")
    assert project.run(project / "plain") == "11 11\n"


@pytest.mark.parametrize("flag", ["-fvisibility=default", "-fvisibility=hidden", "-fvisibility-inlines-hidden"])
def test_a_shared_library_exports_the_same_symbols(project, flag):
    body, export = "return Box<int>().get(Box<int>().next());", '__attribute__((visibility("default")))'
    files = {f"{name}.cpp": user(name, body, after=export) for name in "ab"}
    files["main.cpp"] = '#include "box.h"\n' + MAIN.replace("int first = a();", "int first = a() + Box<int>().next();")
    files["templateHoist.txt"] = listed(GET, "int Box<int>::next()", "int Box<long>::next()")
    targets = (
        "env.Program('app', ['main.cpp'], LIBS=env.SharedLibrary('box', ['a.cpp', 'b.cpp']), RPATH=[Dir('.').abspath])"
    )
    lay(project, files, targets, f"CXXFLAGS='{flag}'")
    seen = []
    for switch in "01":
        project.scons("-j2", f"HOIST={switch}")
        seen.append((project.run(project / "app"), project.run("nm", "-Dj", "--defined-only", "libbox.so")))
    assert seen[0] == seen[1]
    assert leaves_out(project, "a.os") == ("inlines" not in flag)


@pytest.mark.parametrize("cxx", COMPILERS)
def test_messages_debug_information_and_dependency_files_name_the_users_files(project, cxx):
    body = (
        "int idle; puts(__FILE__); puts(__BASE_FILE__); puts(Box<int>().file()); return __LINE__ + Box<int>().get(0);"
    )
    source = "\ufeff" + user("a", body, before="#include <stdio.h>").replace("\n", "\r\n")
    files = {"my src/a.cpp": source.encode(), "my src/b.cpp": user("b"), "my src/box.h": BOX}
    files["templateHoist.txt"] = listed(
        GET, "const char* Box<int>::file() const", sources=["my src/a.cpp", "my src/b.cpp"]
    )
    lay(project, files, "env.Program('app', ['my src/a.cpp', 'my src/b.cpp', 'main.cpp'])", "CXXFLAGS='-g -Wall -MMD'")
    assert same_output(project, f"CXX={cxx}") == "my src/a.cpp\nmy src/a.cpp\nmy src/box.h\n5 11\n"
    assert leaves_out(project, "my src/a.o")
    assert re.search(r"^my src/a.cpp:4:\d+: warning: unused variable", project.log, re.MULTILINE)
    assert "".join((project / "my src/a.d").read_text().replace("\\", "").split()) == "mysrc/a.o:mysrc/a.cppmysrc/box.h"
    table = project.run("readelf", "--wide", "--debug-dump=decodedline", "app")
    assert {"a.cpp 4", "box.h 12"} <= {" ".join(line.split()[:2]) for line in table.splitlines()}
    strings = project.run("readelf", "--string-dump=.debug_str", "--string-dump=.debug_line_str", "app")
    assert "my src/a.cpp" in strings
    assert not re.search(r"inst/(sources|.*\.\.)", strings)

    project.edit("my src/b.cpp", "get(10)", "got(10)")
    errors = project.scons(f"CXX={cxx}", status=2)
    assert re.search(r"^my src/b.cpp:\d+:\d+: error", errors, re.MULTILINE)
    assert ".inst" not in errors


def test_variants_generated_headers_and_the_cache(project):
    script = "Import('env')\nenv.Command('box.h', 'box.in', Copy('$TARGET', '$SOURCE'))\n" + ONE_PROGRAM
    targets = (
        "CacheDir('cache')\nfor scale in (2, 3):\n"
        "    SConscript('src/SConscript', {'env': env.Clone(CPPDEFINES={'SCALE': scale}, CPPPATH=['.'])},\n"
        "               variant_dir=f'build{scale}', duplicate=scale == 2)"
    )
    files = {
        "src/SConscript": script,
        "src/box.in": BOX,
        "src/main.cpp": MAIN,
        "src/a.cpp": user("a"),
        "src/b.cpp": user("b"),
    }
    lay(project, {**files, "templateHoist.txt": listed(GET, sources=["src/a.cpp", "src/b.cpp"])}, targets)
    assert same_output(project, programs=["build2/app", "build3/app"]) == "21 21\n31 31\n"
    assert leaves_out(project, "build2/a.o")
    assert leaves_out(project, "build3/a.o")
    shutil.rmtree(project / "build3")
    assert project.build(program="build3/app") == "31 31\n"
    assert not compiled(project.log)


def test_ccache_has_hits(project):
    lay(project, settings="ENV={'PATH': '/usr/bin:/bin', 'CCACHE_DIR': Dir('cache').abspath}")
    environment = {**os.environ, "CCACHE_DIR": str(project / "cache")}
    assert same_output(project, "CXX=ccache g++") == "11 11\n"
    project.scons("-c", "CXX=ccache g++")
    project.run("ccache", "--zero-stats", env=environment)
    assert project.build("CXX=ccache g++") == "11 11\n"
    assert leaves_out(project, "a.o")
    counts = dict(line.split() for line in project.run("ccache", "--print-stats", env=environment).splitlines())
    assert (int(counts["direct_cache_hit"]) + int(counts["preprocessed_cache_hit"]), counts["cache_miss"]) == (4, "0")


def test_the_projects_own_precompiled_header_is_still_used(project):
    targets = (
        "header = env.Command('box.h.gch', 'box.h', '$CXX -w -x c++-header $SOURCE -o $TARGET')\n"
        "objects = env.Object(['a.cpp', 'b.cpp'], CXXFLAGS='-H')\nDepends(objects, header)\n"
        "env.Program('app', [objects, 'main.cpp'])"
    )
    lay(project, targets=targets)
    assert same_output(project) == "11 11\n"
    assert leaves_out(project, "a.o")
    assert project.log.count("! box.h.gch") == 2


@pytest.mark.parametrize("cxx", COMPILERS)
def test_shared_includes_are_precompiled_and_never_stale(project, cxx):
    header = BOX + "".join(f"extern int {'long_name_' * 30}{number};\n" for number in range(1100))
    body = "puts(__FILE__); puts(Box<long>().file()); return __LINE__ + Box<long>().get(0) + Box<int>().get(EXTRA);"
    files = {f"{name}.cpp": user(name, body, "#include <stdio.h>", '#include "extra.h"') for name in "abcd"}
    files |= {"box.h": header, "extra.h": "#define EXTRA 1\n"}
    files["templateHoist.txt"] = listed(GET, sources=[f"{name}.cpp" for name in "abcd"])
    lay(project, files, "env.Program('app', Glob('*.cpp'))", "CXXFLAGS='-Wall'")
    assert same_output(project, f"CXX={cxx}").endswith("box.h\n7 7\n")
    assert len(list(project.folder.rglob("*.gch"))) == 1
    assert leaves_out(project, "a.o")
    assert not any("extra.h" in copy.read_text() for copy in project.folder.glob("*.inst/sources/*/a.cpp"))

    project.edit("extra.h", "1", "2")
    project.edit("b.cpp", "puts(__FILE__);", "int idle;")
    assert project.build(f"CXX={cxx}").endswith("8 8\n")
    assert re.search(r"^b.cpp:4:\d+: warning: unused variable", project.log, re.MULTILINE)


def test_a_cross_compiler_and_a_list_of_another_name(project):
    lay(
        project, {"lists/arm.txt": listed(GET).replace("\n", "\r\n").replace("source ", "source\t").encode("utf-8-sig")}
    )
    (project / "templateHoist.txt").unlink()
    project.scons("CXX=arm-linux-gnueabihf-g++", "HOIST=lists/arm.txt")
    assert GET_SYMBOL in project.run("arm-linux-gnueabihf-nm", "-u", "a.o")
    assert f"W {GET_SYMBOL}" in project.run("arm-linux-gnueabihf-nm", "app")
