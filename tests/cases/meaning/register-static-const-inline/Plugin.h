#pragma once
bool enrol(int);
template<class T> struct Plugin { Plugin(); static const inline bool registered = enrol(sizeof(T)); };
