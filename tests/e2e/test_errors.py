import pytest
from samples import BOX, box_project, main, sconstruct


def test_no_definition_names_the_chain_and_the_next_step(project):
    body = "env.Program('app', ['main.cpp', env.StaticLibrary('parts', ['part.cpp'])])"
    project.write(box_project("part()", body))
    project.write(
        {
            "main.cpp": main("part()", before="int part();"),
            "part.cpp": '#include "Box.h"\nint part() { return Box<int>().twice(); }',
        }
    )
    project.write({"scale.h": "\ntemplate <class T> T scale(T);"})
    project.edit("Box.tpp", "value * 2", "scale(value)")
    project.edit("Box.tpp", '"Box.h"', '"Box.h"\n#include "scale.h"')
    assert project.scons(status=2).endswith(
        "inst: cannot instantiate scale<int>(int) for app\n"
        "  needed by  Box<int>::twice() const\n"
        "  needed by  libparts.a(part.o)\n"
        "  needed by  main.o\n"
        "  declared   scale.h:1\n"
        "  no definition found in the project\n"
        "  define it, add its folder to INST_PATH, or name the file in INST_IMPL\n"
    )


def test_inst_path_finds_what_is_outside(project):
    project.write(box_project(CPPPATH=["."]))
    (project / "../outside").mkdir()
    (project / "Box.tpp").rename(project / "../outside/bodies.tpp")
    assert "INST_PATH" in project.scons(status=2)
    project.write({"SConstruct": sconstruct(CPPPATH=["."], INST_PATH=["../outside"])})
    assert project.build() == "42\n"


@pytest.mark.parametrize("key", ["Box", "Box.h"])
def test_rivals_are_refused_until_inst_impl_chooses(project, key):
    project.write({**box_project(), "fast.tpp": BOX["Box.tpp"].replace("* 2", "* 3")})
    (project / "Box.tpp").rename(project / "safe.tpp")
    output = project.scons(status=2)
    assert "defined in fast.tpp\n  defined in safe.tpp" in output and "INST_IMPL" in output
    project.write({"SConstruct": sconstruct(INST_IMPL={key: "fast.tpp"})})
    assert project.build() == "63\n"


@pytest.mark.parametrize("compiler", ["g++", "clang++-16"])
def test_only_the_users_own_compiler_error_is_shown(project, compiler):
    project.write(box_project(CXX=compiler))
    project.write({"main.cpp": main("Box<Tag>().twice().n", "Box.h", "Tag.h"), "Tag.h": "struct Tag { int n; };"})
    output = project.scons(status=2)
    assert "Box<Tag>::twice() const" in output and "Box.tpp:2:" in output
    assert "scons_inst_" not in output and "templateInst" not in output


def test_an_ordinary_link_error_reads_as_usual(project):
    project.write({**box_project(), "main.cpp": main("Box<int>{1}.twice() + plain(2)", before="int plain(int);")})
    output = project.scons(status=2)
    assert "undefined reference to `plain(int)'" in output and "inst:" not in output and "Box<int>" not in output


def _chain(step, end=""):
    """Two files whose private names keep them apart, so that each step takes a round."""
    header = "#pragma once\ntemplate <class, class> struct Two {};\ntemplate <class T, int N> struct Ping { static int go(); };"
    files = {"chain.h": f"{header}\ntemplate <class T, int N> struct Pong {{ static int go(); }};\n{end}"}
    for own, other in (("Ping", "Pong"), ("Pong", "Ping")):
        body = f"template <class T, int N> int {own}<T, N>::go() {{ return one + {other}<{step}, N + 1>::go(); }}"
        files[f"{own}.tpp"] = f'#include "chain.h"\nstatic const int one = 1;\n{body}'
    return {**files, "main.cpp": main("Ping<int, 0>::go()", "chain.h"), "SConstruct": sconstruct()}


def test_a_finite_chain_may_be_dozens_deep(project):
    end = "template <class T> struct Ping<T, 40> { static int go() { return 0; } };"
    assert project.write(_chain("T*", end)).build() == "40\n"


def test_names_that_double_are_refused(project):
    output = project.write(_chain("Two<T, T>")).scons(status=2)
    assert "grow without end" in output and "Two<Two<int, int>, Two<int, int>" in output


def test_recursion_within_one_file_is_refused(project):
    project.write(box_project("Box<int>().twice()"))
    project.edit("Box.tpp", "value * 2", "Box<T*>().twice(), value")
    output = project.scons(status=2)
    assert "grow without end" in output and "int**" in output


@pytest.mark.parametrize("name", ["part.o", "libpart.a"])
def test_a_truncated_input_is_named(project, name):
    project.write(
        {
            **box_project(body=f"env.Program('app', ['main.cpp', File({name!r})])"),
            "part.cpp": "int part() { return 1; }",
        }
    )
    project.run("sh", "-c", "g++ -c part.cpp && ar rc libpart.a part.o")
    (project / name).write_bytes((project / name).read_bytes()[:300])
    assert f"{name} is truncated or damaged" in project.scons(status=2)


def test_a_shared_library_may_leave_instances_to_its_host(project):
    body = "library = env.SharedLibrary('s', ['s.cpp'])\nenv.Program('app', ['main.cpp'], LIBS=['s'], LIBPATH=['.'], RPATH=[Dir('.').abspath])"
    project.write(box_project(body=body))
    project.write({"hook.h": "template <class T> T hook();\nint fromLibrary();"})
    project.write(
        {"s.cpp": '#include "Box.h"\n#include "hook.h"\nint fromLibrary() { return Box<int>{hook<int>()}.twice(); }'}
    )
    project.write({"main.cpp": main("fromLibrary()", "hook.h", before="template <> int hook<int>() { return 4; }")})
    assert project.build() == "8\n"
    project.edit("SConstruct", "['s.cpp']", "['s.cpp'], LINKFLAGS=['-Wl,-z,defs']")
    assert "cannot instantiate hook<int>() for libs.so" in project.scons(status=2)


def test_a_static_function_that_only_the_definitions_use_gets_a_hint_that_works(project):
    files = {
        "SConstruct": "Environment(tools=['default', 'inst'], CXXFLAGS='-Wall -Werror').Program('app', 'main.cpp')",
        "show.h": "template <class T> void show(T);",
        "show.tpp": '#include <cstdio>\ntemplate <class T> void show(T t) { std::printf("%d\\n", size(t)); }',
        "main.cpp": '#include "show.h"\nstruct P {};\nstatic int size(P) { return 2; }\nint main() { show(P()); }',
    }
    assert "mark it [[maybe_unused]]" in project.write(files).scons(status=2)
    project.edit("main.cpp", "static", "[[maybe_unused]] static")
    assert project.build() == "2\n"
