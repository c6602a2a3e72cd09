"""After any edits, a build gives what a clean one gives, and does no more than it must."""

import random
import shutil

import pytest
from project import Project
from samples import BOX, box_project, main, sconstruct


def instances(project):
    return sorted(line[17:] for line in project.run("nm", "-C", "app").splitlines() if "<" in line)


def test_an_edit_that_needs_no_new_instance_compiles_none(project):
    project.write(box_project()).build()
    project.edit("main.cpp", "{21}", "{22}")
    assert project.build() == "44\n"
    assert "inst app" not in project.log


def test_an_edit_of_a_hidden_definition_recompiles_no_user(project):
    project.write(box_project())
    project.edit("Box.h", "made; };", 'made; };\n#ifdef WITH_DEFINITIONS\n#include "Box.tpp"\n#endif')
    project.build()
    project.write({"three.h": "enum { three = 3 };"})
    project.edit("Box.tpp", '"Box.h"', '"Box.h"\n#include "three.h"')
    project.edit("Box.tpp", "* 2", "* three")
    assert project.build() == "63\n"
    assert "main.cpp" not in project.log
    assert project.build("FLAGS=-DWITH_DEFINITIONS") == "63\n"
    project.edit("Box.tpp", "* three", "* 4")
    assert project.build("FLAGS=-DWITH_DEFINITIONS") == "84\n"


def test_instances_that_nobody_needs_go(project):
    project.write(box_project("Box<int>{21}.twice() + Box<long>{8}.half()")).build()
    project.write(box_project())
    assert project.build() == "42\n"
    assert instances(project) == ["W Box<int>::twice() const"]
    assert len(list((project / "app.inst").glob("*.o"))) == 1


def test_a_source_that_needs_the_definition_to_compile_follows_it(project):
    project.write({"SConstruct": sconstruct(), "call.h": "template <class F> int call(F f);"})
    project.write({"call.tpp": "template <class F> int call(F f) { return f() + 1; }"})
    project.write({"main.cpp": main("call([] { return 5; })", "call.h")})
    assert project.build() == "6\n"
    assert "error" not in project.log
    project.edit("call.tpp", "+ 1", "+ 2")
    assert project.build() == "7\n"
    project.scons("-c")
    assert not list(project.folder.glob("*.inst"))


def _state_files(state):
    """A whole project from a few choices. Absent files are None."""
    definitions = BOX["Box.tpp"].replace("* 2", f"* FACTOR + Traits<T>::offset + {state['constant']}")
    traits = "template <class T> struct Traits { enum { offset = 0 }; };"
    special = "template <> struct Traits<int> { enum { offset = 1000 }; };"
    body = f"env.Program('app', Glob('*.cpp'), CPPPATH=['.'], CPPDEFINES={{'FACTOR': {state['factor']}}})"
    by_hand = '#include "Box.h"\ntemplate <> long Box<long>::twice() const { return -1; }'
    return {
        "SConstruct": sconstruct(body, CXXFLAGS=[state["level"]]),
        "Box.h": f"{BOX['Box.h']}{traits}",
        **{name: definitions if name == state["file"] else None for name in CHOICES["file"]},
        "special.h": special,
        "by_hand.cpp": by_hand if state["by_hand"] else None,
        "main.cpp": main(
            state["use"],
            "Box.h",
            *["special.h"] * (state["traits"] == "header"),
            before=special * (state["traits"] == "source"),
        ),
    }


CHOICES = {
    "constant": [0, 5, 9],
    "factor": [2, 3],
    "level": ["-O0", "-O2"],
    "file": ["Box.tpp", "impl/Box.ipp", "bodies.tcc"],
    "traits": ["none", "header", "source"],
    "by_hand": [False, True],
    "use": [
        "Box<int>{21}.twice()",
        "Box<long>{4}.twice() + Box<int>{1}.twice()",
        "Box<int>{8}.half() + Box<char>::made",
    ],
}


def _lay(project, state):
    for name, text in _state_files(state).items():
        project.write({name: text}) if text else (project / name).unlink(missing_ok=True)


@pytest.mark.parametrize("seed", range(3))
def test_sequences_of_edits_end_as_a_clean_build(project, tmp_path, seed):
    chance = random.Random(seed)
    state = {name: values[0] for name, values in CHOICES.items()}
    for name in chance.sample(list(CHOICES), len(CHOICES)):
        _lay(project, state)
        project.scons()
        state[name] = chance.choice([value for value in CHOICES[name] if value != state[name]])
        _lay(project, state)
        project.scons()
        shutil.rmtree(tmp_path / "clean", ignore_errors=True)
        clean = Project(tmp_path / "clean")
        _lay(clean, state)
        clean.scons()
        assert project.run("./app") == clean.run("./app"), state
        assert instances(project) == instances(clean), state


def test_an_edit_inside_a_body_of_a_definition_may_need_more(project):
    project.write({**box_project(), "third.h": "template <class T> T third(T);"})
    project.write({"third.tpp": "static const int three = 3;\ntemplate <class T> T third(T v) { return v / three; }"})
    project.edit("Box.tpp", '"Box.h"', '"Box.h"\n#include "third.h"')
    project.edit("Box.tpp", "value / 2", "third(value)")
    project.build()
    project.edit("Box.tpp", "* 2", "* 3")
    assert project.build() == "63\n"
    assert "main.cpp" not in project.log
    project.edit("Box.tpp", "value * 3", "third(value)")
    assert project.build() == "7\n"


def test_one_source_may_ask_for_thousands_of_instances(project):
    members = [f"int m{m}();" for m in range(9)]
    for name in "ABCDE":
        project.write({f"{name}.h": f"template <int N> struct {name} {{ {' '.join(members)} }};"})
        bodies = [f"template <int N> int {name}<N>::m{m}() {{ return N + {m}; }}" for m in range(9)]
        project.write({f"{name}.tpp": "\n".join(bodies)})
    calls = [f"sum += {name}<{n}>().m{m}();" for name in "ABCDE" for n in range(100) for m in range(9)]
    total = f"int total() {{ int sum = 0; {' '.join(calls)} return sum; }}"
    project.write({"SConstruct": sconstruct(), "main.cpp": main("total()", *(f"{n}.h" for n in "ABCDE"), before=total)})
    expected = 5 * sum(n + m for n in range(100) for m in range(9))
    assert project.build("-j2") == f"{expected}\n"
    project.edit("C.tpp", "N + 8", "N + 9")
    assert project.build() == f"{expected + 100}\n"


COUNTING = """#!/bin/sh
echo "$@" >> runs.log
exec g++ "$@"
"""


@pytest.mark.parametrize("flags", ["", "-MMD"])
def test_an_edit_of_a_hidden_definition_seldom_needs_the_preprocessor(project, flags):
    project.write({**box_project(CXX="./g++"), "g++": COUNTING})
    (project / "g++").chmod(0o755)
    project.edit("Box.h", "made; };", 'made; };\n#if defined(WITH_DEFINITIONS) && 1\n#include "Box.tpp"\n#endif')
    project.build(f"FLAGS={flags}")
    assert sorted(path.name for path in project.folder.glob("main.*")) == [
        "main.cpp",
        *["main.d"] * bool(flags),
        "main.o",
    ]
    (project / "runs.log").unlink()
    project.edit("Box.tpp", "* 2", "* 3")
    assert project.build(f"FLAGS={flags}") == "63\n"
    runs = [line for line in (project / "runs.log").read_text().splitlines() if "main.cpp" in line]
    assert all(" -M " in line for line in runs) and bool(runs) == bool(flags)


def test_a_definition_that_a_precompiled_header_holds_is_not_hidden(project):
    body = """
pch = env.Command('all.h.gch', ['all.h', 'Box.h', 'Box.tpp'], '$CXX -x c++-header -o $TARGET $SOURCE')
env.Requires(env.Object('main.cpp'), pch)
env.Program('app', ['main.o'])"""
    files = {"late.h": "template <class T> T late(T);", "late.tpp": "template <class T> T late(T v) { return v; }"}
    project.write({**box_project(body=body), **files, "all.h": '#include "Box.tpp"'})
    project.write({"main.cpp": main("late(Box<int>{21}.twice())", "all.h", "late.h")}).build()
    project.edit("Box.tpp", "* 2", "* 3")
    assert project.build() == "63\n"


def test_an_edit_that_compares_the_address_of_a_headers_constant_sees_the_askers_copy(project):
    files = {"f.h": 'const char none[] = "x";\ntemplate <class T> int f(T);', "main.cpp": main("f(+none)", "f.h")}
    project.write(
        {**files, "SConstruct": sconstruct(), "f.tpp": "template <class T> int f(T t) { return *t - *none; }"}
    )
    assert project.build() == "0\n"
    project.edit("f.tpp", "*t - *none", "t == none")
    assert project.build() == "1\n"


def test_an_edit_of_a_header_inside_a_precompiled_one_reaches_the_instances(project):
    body = """
pch = env.Command('all.h.gch', ['all.h', 'factor.h'], '$CXX -x c++-header -o $TARGET $SOURCE')
env.Program('app', env.Depends(env.Object('main.cpp'), pch))"""
    files = {"all.h": '#include "factor.h"', "factor.h": "#define FACTOR 2"}
    project.write({**box_project(body=body), **files, "main.cpp": main("Box<int>{21}.twice()", "all.h", "Box.h")})
    project.edit("Box.tpp", "* 2", "* FACTOR")
    assert project.build() == "42\n"
    project.edit("factor.h", "2", "3")
    assert project.build() == "63\n"


def test_a_new_header_that_the_definitions_test_for(project):
    project.write(box_project(CPPPATH=["include"]))
    project.edit("Box.tpp", "value * 2;", "value * 2\n#if __has_include(<more.h>)\n+ 1\n#endif\n;")
    assert project.build() == "42\n"
    assert project.write({"include/more.h": ""}).build() == "43\n"


def test_a_registration_in_a_library_beside_the_project(project):
    files = {
        "lib/Entry.h": "template <class T> struct Entry { static int value; };",
        "lib/Entry.tpp": '#include <cstdio>\ntemplate <class T> int Entry<T>::value = std::puts("entered");',
        "top/main.cpp": '#include "Entry.h"\nint main() { (void)&Entry<int>::value; }',
        "top/SConstruct": sconstruct(CPPPATH=["../lib"]),
    }
    project.write(files).scons("-C", "top")
    assert project.run(project / "top/app") == "entered\n"


def test_an_object_with_definitions_is_compiled_again_when_its_record_is_deleted(project):
    files = {"f.h": "template <class F> int f(F);", "f.tpp": "template <class F> int f(F g) { return g(); }"}
    project.write({**files, "main.cpp": main("f([] { return 1; })", "f.h"), "SConstruct": sconstruct()}).build()
    shutil.rmtree(project / "main.o.inst")
    project.edit("f.tpp", "g()", "g() + 1")
    assert project.build() == "2\n"
    project.write({"main.cpp": main("3", "f.h")})
    assert project.build() == "3\n"


def test_a_header_appears_that_a_macro_names(project):
    choice = '#define TUNING "tune.h"\n#if __has_include(TUNING)\n#include TUNING\n#else\n#define FACTOR 2\n#endif\n'
    project.write(box_project())
    project.write({"Box.tpp": choice + BOX["Box.tpp"].replace("* 2", "* FACTOR")})
    assert project.build() == "42\n"
    assert project.write({"tune.h": "#define FACTOR 3"}).build() == "63\n"
