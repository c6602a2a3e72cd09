# GCC ignores these attributes in a template, so the case names its compiler.
set -e
scons -Q
./app | diff expected.out -
