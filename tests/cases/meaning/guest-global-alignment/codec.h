#pragma once
template <class T> struct Align { static constexpr int value = 1; };
template <class T> int next();
