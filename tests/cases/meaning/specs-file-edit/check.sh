set -e
scons -Q app
cp my.specs.edit1 my.specs
scons -Q app
LD_LIBRARY_PATH=. ./app | diff expected.out -
