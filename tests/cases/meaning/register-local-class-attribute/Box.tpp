#pragma once
template<class T> Box<T>::Box(){struct L{__attribute__((constructor,used)) static void go(){enrol<T>();}};(void)&L::go;}
