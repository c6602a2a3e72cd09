#include "box.h"
static int n=printf("box loaded\n")*0;
template<> const std::string Box<int>::name="int";
template<class T> T Box<T>::get(){return ++n;}
template struct Box<int>;
int count(){return n;}
