inline const char* operator+(Alias,int){return "derived";}
template<class T> T id(T v){return v;}
