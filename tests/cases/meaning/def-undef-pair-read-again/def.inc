#define level() 2
