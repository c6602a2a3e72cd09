inline int one(){return 1;}
#define RESULT Same<T>
template <class T> RESULT Box<T>::get() const { return v; }
