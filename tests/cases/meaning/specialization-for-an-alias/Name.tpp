template<class T> T id(T v){return v;}
template<> struct Name<uint8_t>{ static const char* text(){return "byte";} };
