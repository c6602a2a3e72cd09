set -e
scons -Q app
cp main.cpp.edit1 main.cpp
scons -Q app
cp e.cpp.edit2 e.cpp
scons -Q app
./app | diff expected.out -
scons -q app
