#pragma once
inline const char* describe(double) { return "double"; }
struct Point { double x; };
