set -e
scons -Q CXX=clang++-16 app
cp name.tpp.edit1 name.tpp
scons -Q CXX=clang++-16 app
LD_LIBRARY_PATH=. ./app | diff expected.out -
