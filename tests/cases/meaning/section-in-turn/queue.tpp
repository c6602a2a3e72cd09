template<class T> int pop(T x){ return top(x); }
