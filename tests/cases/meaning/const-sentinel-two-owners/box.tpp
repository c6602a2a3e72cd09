static const Node nil{0};
template <class T> const Node* Tree<T>::find(T) { return &nil; }
template <class T> bool Tree<T>::is_nil(const Node* n) { return n == &nil; }
