set -e
scons -Q CXX=clang++-16 app
cp main.cpp.edit1 main.cpp
scons -Q CXX=clang++-16 app
LD_LIBRARY_PATH=. ./app | diff expected.out -
