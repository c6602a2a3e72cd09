#pragma once
template <class T, int = sizeof(T)> constexpr int known(T*) { return 1; }
constexpr int known(...) { return 0; }
template <class T> struct Box { enum { whole = known((T*)0) }; int f(); };
