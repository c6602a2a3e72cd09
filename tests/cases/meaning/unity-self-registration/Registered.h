#pragma once
extern int enrolled;
template <class T> struct Registered { static bool entry; Registered() { (void)&entry; } };
