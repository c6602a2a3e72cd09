#pragma once
int encode(int);
int encode(const char*);
template<class T> int put(T);
