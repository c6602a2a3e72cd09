template<class T> int Box<T>::size() { return sizeof a; }
