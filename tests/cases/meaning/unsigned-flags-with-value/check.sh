set -e
scons -Q app
cp factor.txt.edit1 factor.txt
scons -Q app
LD_LIBRARY_PATH=. ./app | diff expected.out -
