template<class T> void Box<T>::touch(){(void)&hook<T>;}
