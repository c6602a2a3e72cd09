#pragma once
template <class T> struct Box { inline T get() const; T v; };
