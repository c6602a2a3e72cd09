#pragma once
#include <cstdio>
int readLevel(); inline int logLevel = readLevel();
