#include "list.h"
namespace {
struct Step { int weight; };
}
template <class T> T total(T a, T b) {
    List<Step> steps;
    steps.add({2});
    return a * steps.items[0].weight + b;
}
