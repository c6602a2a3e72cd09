#pragma once
template<class T> void install(T& t){ t.impl=new typename T::Impl; }
