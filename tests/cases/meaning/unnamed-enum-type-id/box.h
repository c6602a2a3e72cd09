#pragma once
enum{Red,Green};
template<class T> void tag(){}
using Id=void(*)();
template<class T> Id idOf(T){return &tag<T>;}
template<class T> bool isColour(Id);