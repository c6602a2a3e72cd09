#pragma once
template<class T> int show(T){return 1;}
template<> struct Name<long> { static int id(){return 7;} };

