#pragma once
constexpr const char* none = "none";
template <class T> int is_none(T, const char*);
