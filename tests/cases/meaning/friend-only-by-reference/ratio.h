#ifndef RATIO_H
#define RATIO_H
namespace num {
template <class T> struct Ratio {
    T n;
    template <class U> friend Ratio<U> operator+(const Ratio<U>&, const Ratio<U>&);
};
}
#endif
