#pragma once
template<> inline int Name<long>::id(){return 7;}
static int hello=printf("start %d\n",Name<long>::id());
