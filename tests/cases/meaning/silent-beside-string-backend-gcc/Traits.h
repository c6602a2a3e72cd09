#pragma once
struct Slow { Slow(); };
struct Fast { Fast(); };
template <class T> struct Traits { using type = Slow; };
template <class T> int unused(T);
