#pragma once
struct R { R(int = puts("enrol")) {} };
template <class T> R reg;
template <class T> struct Plug { Plug(); };
