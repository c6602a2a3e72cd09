#pragma once
typedef int (*Handler)();
int fallback();
template <class T> struct Box { Handler get() const; };
