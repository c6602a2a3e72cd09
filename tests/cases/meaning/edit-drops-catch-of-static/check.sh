set -e
scons -Q app
cp main.cpp.edit1 main.cpp
scons -Q app
./app | diff expected.out -
scons -q app
