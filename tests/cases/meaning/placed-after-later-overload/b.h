#pragma once
int show(const char*,int);
inline int level(double){return 2;}
