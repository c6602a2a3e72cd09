set -e
scons -Q app
cp box.tpp.edit1 box.tpp
scons -Q app
./app | diff expected.out -
scons -q app
