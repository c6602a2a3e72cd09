"""`scons inst` with INST_HOIST: what it chooses, what it declines, and that the result is as fast."""

import re

import pytest

NAMES = "abcdef"
# Each instance of `chain` brings 250 functions, which is enough to be worth moving.
HEADER = """
#pragma once
static int calls;
template <class T, int N> struct Step { static T run(T x) { return Step<T, N - 1>::run(x) * 3 % 1009 + N; } };
template <class T> struct Step<T, 0> { static T run(T x) { return x; } };
template <class T> struct Solver {
    ~Solver() = default;
    T chain(T x) const { return Step<T, 250>::run(x); }
    T counted(T x) const { return chain(x) + ++calls; }
};
"""
SCRIPT = """
env = Environment(tools=['default', 'inst'], INST_HOIST=ARGUMENTS.get('HOIST', '1'), CXX=ARGUMENTS.get('CXX', 'g++'),
                  CXXFLAGS=ARGUMENTS.get('FLAGS', '').split())
"""
LIST = "templateHoist.txt"


def lay(project, body, header=HEADER, names=NAMES):
    calls = "".join(f'    long {name}(long);\n    printf("%ld\\n", {name}(argc));\n' for name in names)
    return project.write(
        {
            "SConstruct": SCRIPT + "env.Program('app', Glob('*.cpp'))\n",
            "solver.h": header,
            "main.cpp": f"#include <stdio.h>\nint main(int argc, char**) {{\n{calls}}}\n",
            **{f"{name}.cpp": f'#include "solver.h"\nlong {name}(long x) {{ {body} }}\n' for name in names},
        }
    )


def declarations(project):
    return re.findall(r"^extern template (.*);$", (project / LIST).read_text(), re.MULTILINE)


def test_the_list_holds_what_is_repeated_and_can_move(project):
    lay(project, "return Solver<long>().counted(x) + Solver<int>().chain(2);")
    project.edit("a.cpp", "return", "return Solver<short>().chain(1) +")
    options = ("-j2",)
    ordinary = project.build(*options)
    size = (project / "b.o").stat().st_size
    assert re.search(r"2 instances for 6 sources.*\n.*expected saving: \d+%", project.scons("inst", *options))
    assert declarations(project) == ["int Solver<int>::chain(int) const", "long Solver<long>::chain(long) const"]
    written = (project / LIST).read_bytes()
    assert str(project.folder).encode() not in written

    assert project.build(*options) == ordinary
    assert (project / "b.o").stat().st_size < size / 10
    assert "stale" not in project.scons("inst-check", *options)
    assert "(0 added, 0 removed)" in project.scons("inst", *options)
    project.scons("-c", *options)
    assert (project / LIST).read_bytes() == written


def test_what_would_go_in_place_is_not_listed(project):
    starting = 'template <class T> __attribute__((constructor)) void start() { puts("started"); }\n'
    header = HEADER.replace("static int calls;", f"#include <stdio.h>\nstatic int calls;\n{starting}")
    lay(
        project,
        "return Solver<long>().chain(x);",
        header.replace("return Step<T, 250>", "(void)&start<T>; return Step<T, 250>"),
    )
    ordinary = project.build("-j2")
    project.scons("-j2", "inst")
    assert project.build("-j2") == ordinary
    assert ordinary.startswith("started\n")
    assert "without hoisting" not in project.log


@pytest.mark.parametrize(
    ("names", "flags", "reason"),
    [
        ("ab", "", "those that they repeat are too small"),
        ("abc", "-flto", "-flto leaves code generation to the link"),
    ],
)
def test_it_declines_and_says_why(project, names, flags, reason):
    lay(project, "return Step<long, 3>::run(x);", names=names)
    log = project.scons("-j2", "inst", f"FLAGS={flags}")
    assert re.search(f"no instances move from .*({reason})", log)
    assert not (project / LIST).exists()


def test_a_file_of_the_users_is_not_overwritten(project):
    lay(project, "return x;", names="a").write({LIST: "my notes\n"})
    assert "was not written by `scons inst`" in project.scons("inst", status=2)
    assert (project / LIST).read_text() == "my notes\n"


# `blend` is large, but the optimiser inlines it where its mode is known. `table` is large everywhere.
KERNELS = """
#pragma once
template <class T> T square(T x);
template <class T> T square(T x) { return x * x; }
template <class T, int N> __attribute__((always_inline)) inline T mix(T x) {
    if constexpr (N > 0) return mix<T, N - 1>(x % (N + 1000) * 31 + (x >> N % 7)); else return x;
}
template <class T> T blend(int mode, T x) { return mode == 0 ? x + 1 : mix<T, 40>(x); }
template <class T, int K> T table(T x) { return mix<T, 60>(x + K); }
"""
HOT = """
unsigned long sum = blend<long>(x, x) + blend<long>(x + 1, x);
sum += table<long, 1>(x) + table<long, 2>(x) + table<long, 3>(x);
sum += table<long, 1>(sum) + table<long, 2>(sum) + table<long, 3>(sum);
for (long i = 0; i < 300000; ++i)
    sum = square<unsigned long>(sum) + blend<long>(0, i) + (i % 4096 ? 0 : table<long, 1>(i));
return sum;
"""


def instructions(project):
    log = project.run("valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", project / "app")
    return int(re.search(r"Collected : (\d+)", log)[1])


@pytest.mark.parametrize("cxx", ["g++", "clang++-16"])
def test_an_optimised_program_runs_as_few_instructions(project, cxx):
    lay(project, HOT, KERNELS)
    options = ("-j2", f"CXX={cxx}", "FLAGS=-O2 -std=c++17")
    ordinary, count = project.build(*options), instructions(project)
    project.scons("inst", *options)
    assert project.build(*options) == ordinary
    assert "table<long, 1>" in project.run("nm", "-uC", "a.o")
    assert instructions(project) == pytest.approx(count, rel=0.02)
    assert all("table" in each for each in declarations(project))
