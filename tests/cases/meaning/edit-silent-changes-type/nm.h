#pragma once
template<class T> struct Name { static int id(){return 0;} };

