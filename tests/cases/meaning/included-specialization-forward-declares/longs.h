#pragma once
template<class T> struct Name;
template<> struct Name<long> { static int id(){return 7;} };

