struct Node:A,B{};
template<class T> Node* make(){return new Node;}
