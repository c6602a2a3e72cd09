#pragma once
inline int types=0;
template<class T> struct Id { static inline int value=++types; };
