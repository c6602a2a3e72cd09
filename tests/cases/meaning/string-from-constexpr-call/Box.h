#pragma once
constexpr const char* label(int n) { return n ? "some" : "none"; }
struct Names { static constexpr const char* none = label(0); };
template <class T> struct Box { const char* get() const; };
