set -e
scons -Q
cp config.cpp.edited config.cpp
scons -Q
./app | diff expected.out -
