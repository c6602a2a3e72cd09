using namespace std;
template <class T> T larger(T a, T b) { return max(a, b); }
