set -e
scons -Q app
cp run.in.edit1 run.in
scons -Q app
LD_LIBRARY_PATH=. ./app | diff expected.out -
