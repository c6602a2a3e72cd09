#pragma once
inline const char* show(double) { return "real"; }
