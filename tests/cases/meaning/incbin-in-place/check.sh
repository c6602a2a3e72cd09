set -e
scons -Q app
cp data.txt.edit1 data.txt
scons -Q app
LD_LIBRARY_PATH=. ./app | diff expected.out -
