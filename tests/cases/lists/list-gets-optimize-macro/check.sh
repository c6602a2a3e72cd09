set -e
if scons -Q inst > log 2>&1; then exit 1; fi
grep -q "B.tpp depends on __OPTIMIZE__" log
scons -Q
test "$(./app)" = 0
