set -e
scons -Q
./app | diff expected.out -
