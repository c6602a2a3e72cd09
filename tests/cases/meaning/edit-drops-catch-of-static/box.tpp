#pragma once
inline int one(){ return 1; }
template<class T> T get(){ return one(); }
