#pragma once
template<class T> T Box<T>::get(){ return 1; }
namespace app { typedef long Wide_, Rec; }
