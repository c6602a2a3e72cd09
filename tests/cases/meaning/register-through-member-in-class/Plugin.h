#pragma once
bool enrol(int);
template<class T> struct Registry { static inline bool registered = enrol(sizeof(T)); static bool touch(){ return registered; } };
template<class T> struct Plugin { Plugin(); };
