#pragma once
template <class T> struct Box { T get(); T next(); T absent(); template <class F> T with(F f); };

