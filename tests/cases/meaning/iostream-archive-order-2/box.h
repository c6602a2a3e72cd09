#pragma once
#include <cstdio>
template<class T> struct Box { T get(); };

