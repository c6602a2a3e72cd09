#pragma once
#include <string>
constexpr int pool_size=8;
