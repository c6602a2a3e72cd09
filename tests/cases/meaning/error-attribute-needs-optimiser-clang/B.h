#pragma once
template <class T> int call(T t);
