set -e
scons -Q
cp Box.tpp.edited Box.tpp
scons -Q
./app | diff expected.out -
