#pragma once
template<> inline int Name<long>::id(){return 7;}
namespace impl{ template<class T> T scale(T x){return 2*x;} }
static int hello=printf("start %d\n",impl::scale(2));
