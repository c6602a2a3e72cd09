#pragma once
constexpr const char* pick(bool b) { return b ? "none" : "nil"; }
constexpr auto missing = pick(true);
template <class T> const char* find(T);
