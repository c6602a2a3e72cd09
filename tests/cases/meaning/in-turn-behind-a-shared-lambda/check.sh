set -e
scons -Q app
LD_LIBRARY_PATH=. ./app | diff expected.out -
