template <class T> bool nan(T);
