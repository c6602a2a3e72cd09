static const char name[]="unnamed";
template<class T> const char* label(const T& t){ if constexpr (requires{t.name;}) return t.name; else return name; }
