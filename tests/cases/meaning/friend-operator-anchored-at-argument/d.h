#pragma once
inline const char* describe(int) { return "int"; }
