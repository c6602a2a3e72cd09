template<class T> bool isColour(Id i){return i==idOf(Red);}
