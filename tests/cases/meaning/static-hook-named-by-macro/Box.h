#pragma once
#define hook lib_callback
template <class T> int run(T);
