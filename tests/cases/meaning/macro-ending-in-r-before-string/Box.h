#pragma once
template <class T> struct Box { T v; int get() const; };
template<class T> int weight(const T&){return 1;}
