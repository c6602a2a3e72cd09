template<class T> struct List{ struct Impl; Impl* p; List(); ~List(){ delete p; } };
