#pragma once
extern int enrolled;
struct record { int id; };
template <class T> struct Registry { static struct record entry; };
