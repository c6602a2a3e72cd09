#include <memory>
struct Enrol { Enrol(); };
template <class T> struct Plugin { Plugin(); static inline std::pair<Enrol, T*> entry; };
