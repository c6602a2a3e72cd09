#pragma once
struct Kind { int code; const char* name; };
constexpr Kind idle{0, "idle"};
template<class T> struct Box { const char* state(); };
