set -e
scons -Q
cp main.cpp.edited main.cpp
scons -Q
./app | diff expected.out -
