#pragma once
template <class T> struct Limits { static const int lanes; };
