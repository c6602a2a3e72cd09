#pragma once
using Name = const char*;
constexpr Name none = "none";
template <class T> struct Box { Name name() const; };
