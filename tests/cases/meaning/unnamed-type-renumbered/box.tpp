#pragma once
template<class T> int use(T t){ throw t.code(); }
