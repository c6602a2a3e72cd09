#ifndef SOURCE_H
#define SOURCE_H

struct Source {
    char const* name;
    double flux;
};

inline bool operator<(Source const& a, Source const& b) { return a.flux < b.flux; }

#endif
