#pragma once
using LongName=Name<long>;
template<> inline int LongName::id(){return 7;}
