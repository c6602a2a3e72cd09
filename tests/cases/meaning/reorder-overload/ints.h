#pragma once
inline const char* kind(int){ return "int"; }
