# GCC never sets up a variable template that was first declared extern and is only named.
set -e
scons -Q
./app | diff expected.out -
