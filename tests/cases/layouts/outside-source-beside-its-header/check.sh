set -e
cd project
scons -Q
test "$(./app)" = "bool"
scons -Q -q
