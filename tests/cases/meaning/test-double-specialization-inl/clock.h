#pragma once

struct Wall {};

template <class Source> struct Clock {
    static int now() { return 1000; }
};
