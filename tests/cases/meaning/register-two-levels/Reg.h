#pragma once
bool enrol(int);
template<class T> struct Entry { static inline bool done = enrol(sizeof(T)); };
template<class T> void touch();
