template<> inline const char* N<bool>::f(){return "bool";}
