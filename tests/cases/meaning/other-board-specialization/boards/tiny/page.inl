#include "../../page.h"

template <> struct Page<char> {
    static constexpr int size = 256;
};
