set -e
scons -Q app
cp board.flags.edit1 board.flags
cp main.cpp.edit1 main.cpp
scons -Q app
LD_LIBRARY_PATH=. ./app | diff expected.out -
