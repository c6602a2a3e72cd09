struct Base{}; struct D:Base{};
inline const char* operator+(Base,int){return "base";}
using Alias=D;
template<class T> T id(T);
