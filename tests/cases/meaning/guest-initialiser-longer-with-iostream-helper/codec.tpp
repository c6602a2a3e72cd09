static int calls;
#include <limits>
const int most = std::numeric_limits<int>::max();
template <> struct Scale<long> { static constexpr int by = 10; };
template <class T> int next() { return ++calls; }
