#pragma once
int& count();
struct Entry { Entry(int n) { count() += n; } };
template <class T> struct Plugin { static Entry entry; Plugin() { (void)&entry; } };
