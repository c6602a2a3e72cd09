int weight(unsigned);
static int count;
template <class T> int next() { ++count; return 0; }
