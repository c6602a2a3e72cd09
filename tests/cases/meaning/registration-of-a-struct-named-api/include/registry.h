#pragma once
extern int enrolled;
struct Api { Api() { ++enrolled; } };
template <class T> struct Registry { static struct Api entry; };
