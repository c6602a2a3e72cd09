extern "C" int printf(const char*,...);
int one(){return 1;} int two(){return 2;}
