#include "a.ipp"
template<class T> int bee(T){return 5;}
