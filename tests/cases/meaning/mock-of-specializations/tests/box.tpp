#pragma once
template<> inline int Box<int>::get(){return 99;}
