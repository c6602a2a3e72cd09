extern "C" int printf(const char*,...);
int three(){return 3;} static int x=printf("f.cpp starts\n");
