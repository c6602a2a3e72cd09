template<class T,class=void> struct Kind{ static const char* text(){return "other";} };
template<class T> int size();
