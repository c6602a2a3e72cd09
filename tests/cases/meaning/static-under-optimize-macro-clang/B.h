#pragma once
static int fast_calls;
template <class T> int call(T);
