#pragma once
int raw();
template <class T> struct Scale { static constexpr int by = 1; };
template <class T> int next();
