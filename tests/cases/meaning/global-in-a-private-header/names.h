#pragma once
#include <cstdio>
#include <vector>
struct Names { Names() { std::puts("up"); } ~Names() { std::puts("down"); } std::vector<int> v{1,2,3}; };
Names names;
