template <class T> struct Single { static T instance; };
template <class T> T Single<T>::instance;
struct Enrol { Enrol(); };
template <class T> struct Plugin { Plugin(); };
template <class T> void touch();
