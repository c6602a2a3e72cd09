set -e
scons -Q app
cp val.txt.edit1 val.txt
scons -Q app
LD_LIBRARY_PATH=. ./app | diff expected.out -
