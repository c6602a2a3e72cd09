set -e
if scons -Q inst > log 2>&1; then exit 1; fi
grep -q "can be made only inside" log
