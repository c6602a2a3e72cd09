#pragma once
template<class T> int use(T t){ return call(t); }
