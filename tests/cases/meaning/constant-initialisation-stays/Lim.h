template<class T> struct Lim{ static const int bits; };
