template <class T> T twice() { return 2 * sensor(); }
