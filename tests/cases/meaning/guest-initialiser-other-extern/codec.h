#pragma once
extern int low, high;
template <class T> struct Limit { static constexpr int& of = low; };
template <class T> int next();
