set -e
scons -Q app
cp Box.tpp.edit1 Box.tpp
scons -Q app || true  # This edit is meant to fail.
cp Box.tpp.edit2 Box.tpp
cp main.cpp.edit3 main.cpp
scons -Q app
./app | diff expected.out -
scons -q app
