# Builds examples/ into build/. `scons demo` also runs two of them; CXX=clang++ picks another compiler.
env = Environment(tools=["default", "inst"], CXX=ARGUMENTS.get("CXX", "g++"), CXXFLAGS=["-std=c++17", "-Wall"])
for example in ("basics", "archive", "vendor", "aips"):
    SConscript(f"examples/{example}/SConscript", variant_dir=f"build/{example}", duplicate=False, exports="env")

Default("build")
for program in ("build/basics/movies", "build/archive/mirror"):
    AlwaysBuild(env.Alias("demo", program, program))
