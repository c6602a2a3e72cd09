#pragma once
template <class T> struct Box { T v; int put() const; int get() const; };

