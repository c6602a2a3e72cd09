set -e
scons -Q app
cp src/run.in.edit1 src/run.in
scons -Q app
LD_LIBRARY_PATH=. ./app | diff expected.out -
