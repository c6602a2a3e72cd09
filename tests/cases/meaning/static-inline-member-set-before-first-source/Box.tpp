struct Config{ static inline int base=seed(); };
template<class T> T Box<T>::get(){return Config::base;}
