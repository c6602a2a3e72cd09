#pragma once
static thread_local std::string s="a"; static int& n_(){ s+="b"; static int n; n=s.size(); return n; }
template<class T> int next(){ return ++n_(); }
