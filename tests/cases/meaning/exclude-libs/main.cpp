extern "C" int printf(const char*,...);
int a(); int b();
int main(){ int x=a(); int y=b(); printf("%d %d\n",x,y); }
