template<class T> const char* skip(T t){const char* p=t.text(); while(*p==' ')++p; return p;}
