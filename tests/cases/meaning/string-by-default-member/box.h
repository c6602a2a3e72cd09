#pragma once
struct Options { const char* name = "unnamed"; };
constexpr Options defaults{};
template <class T> const char* lookup(T);
