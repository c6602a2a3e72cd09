#pragma once
bool enrol(const char*);
template <class T> struct Registry { static bool entry; };
struct Dog { static constexpr const char* name = "dog"; };
