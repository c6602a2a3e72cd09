#pragma once
template<class T> T Box<T>::get(){ return 1; }
#ifdef BOX_SELF_TEST
int main(){ return Box<int>().get(); }
#endif
