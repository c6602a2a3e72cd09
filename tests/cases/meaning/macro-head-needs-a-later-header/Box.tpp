inline int one(){return 1;}
#define GETTER(n) template <class T> Same<T> Box<T>::n() const { return v; }
GETTER(get)
