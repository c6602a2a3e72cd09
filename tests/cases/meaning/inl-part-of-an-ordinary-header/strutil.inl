static unsigned seed = 1;
static inline int roll() { seed = seed * 5 + 1; return seed % 100; }
