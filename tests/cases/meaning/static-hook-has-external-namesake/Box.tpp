#pragma once
template <class T> int run(T t) { return hook(t); }
