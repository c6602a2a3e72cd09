#include <cstdio>
#include "Box.h"
static int runs;
struct Job{ virtual void run(){ ++runs; } };
Job* volatile keep;
int main(){ keep=new Job; keep->run(); twice<Job>(); printf("%d\n",runs); }
