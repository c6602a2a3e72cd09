#pragma once
extern int enrolled;
template <class T> struct Registry { static bool entry; };
