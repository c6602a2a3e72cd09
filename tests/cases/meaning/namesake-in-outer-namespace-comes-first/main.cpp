#include <cstdio>
#include "core.h"
#include "json.h"
int main() { std::printf("%d\n", lib::json::encode(1.5)); }
