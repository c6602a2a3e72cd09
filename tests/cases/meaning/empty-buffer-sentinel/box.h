#pragma once
template<class T> struct Str{const char*p; Str(); bool owns()const; int a()const; int b()const;};
int other(const Str<char>&);