set -e
scons -Q app
cp box.tpp.edit1 box.tpp
scons -Q app
LD_LIBRARY_PATH=. ./app | diff expected.out -
