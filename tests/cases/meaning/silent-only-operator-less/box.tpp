#pragma once
template<class T> bool operator<(Box<T>,Box<T>){return 1;}
template<> struct Width<long> { static constexpr int value=8; };

