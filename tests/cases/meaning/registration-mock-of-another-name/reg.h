#pragma once
extern int count;
template <class T> struct Reg { static int id; static int get(); };
