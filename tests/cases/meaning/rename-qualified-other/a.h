#pragma once
template<class T> int fa(T);
