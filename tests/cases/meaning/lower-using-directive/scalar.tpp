using namespace std;
template <class T> T Scalar<T>::twice() const { return v + v; }
