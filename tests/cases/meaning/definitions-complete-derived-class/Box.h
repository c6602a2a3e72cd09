struct A{int a=1;}; struct B{int b=2;}; struct Node;
inline const char* what(const void*){return "void";} inline const char* what(const B*){return "B";}
template<class T> Node* make();
