#pragma once
template <class T> struct Base { static constexpr int first = 0; };
template <class T> int next();
