inline void clear(Point) noexcept {}
