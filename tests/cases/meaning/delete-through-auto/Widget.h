#pragma once
#include <cstdio>
struct Widget { ~Widget() { puts("closed"); } };
