#pragma once
inline double half(double x) { return x / 2; }
