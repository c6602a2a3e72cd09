#pragma once
template <class T> struct Box { T v; T get() const; };
template <class T> struct Align { static constexpr int value = 1; };
