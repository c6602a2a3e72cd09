#pragma once
struct Window;
template<class T> struct Box{T v; int put(long); int put(Window*);};
