#pragma once
template <class T> struct Box { int get(); };
extern const int level;
