#pragma once
int note();
template <class T> struct Entry { static int entry; };
template <class T> struct Box { int get() const; };
