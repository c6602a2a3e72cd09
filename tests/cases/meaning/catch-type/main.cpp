#include "box.h"
void fail();
int main(){ try { fail(); } catch(Tr<long>::error&){ printf("caught\n"); } catch(...){ printf("other\n"); } }
