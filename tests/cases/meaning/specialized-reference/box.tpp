#pragma once
template<> int& Cfg<long>::r=b;
