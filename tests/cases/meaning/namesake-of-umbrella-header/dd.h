#pragma once
inline const char* describe(double) { return "double"; }
