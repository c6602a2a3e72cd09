#pragma once
template<> inline const char* Name<int>::s(){return "special";}

