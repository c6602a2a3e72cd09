set -e
scons -Q app
cp flag.cpp.edit1 flag.cpp
scons -Q app
./app | diff expected.out -
scons -q app
