#include <type_traits>
template<class T> int size(){return sizeof(T);}
template<class T> struct Kind<T,std::enable_if_t<std::is_integral<T>::value>>{ static const char* text(){return "integer";} };
