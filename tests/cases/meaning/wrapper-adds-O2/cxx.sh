#!/bin/sh
exec g++ -O2 "$@"
