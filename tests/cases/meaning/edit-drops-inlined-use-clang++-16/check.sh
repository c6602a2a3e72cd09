set -e
scons -Q app
cp b.cpp.edit1 b.cpp
scons -Q app
./app | diff expected.out -
scons -q app
