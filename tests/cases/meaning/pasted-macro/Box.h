#pragma once
template <class T> struct Box { T v; T get() const; };
#define STR2(x) #x
#define STR(x) STR2(x)
#define HAS(f) (STR(HAVE_##f)[0] == '1')
