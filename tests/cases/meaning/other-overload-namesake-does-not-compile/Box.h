#pragma once
using Handle=void*;
template<class T> struct Box{T v; int put(long); int put(Handle);};
