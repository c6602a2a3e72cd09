template <class T> bool grows(T);
