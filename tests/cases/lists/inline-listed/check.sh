set -e
scons -Q inst
scons -Q app
LD_LIBRARY_PATH=. ./app | diff expected.out -
