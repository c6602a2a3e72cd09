#pragma once
inline const char* describe(double) { return "double"; }
struct Box { int w, h; };
