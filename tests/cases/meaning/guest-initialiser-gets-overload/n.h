#pragma once
int weight(int);
template <class T> int next();
