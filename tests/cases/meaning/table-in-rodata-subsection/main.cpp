#include "box.h"
struct Cmd { long id; };
extern "C" const Cmd cmds_start[], cmds_end[];
__attribute__((used, section(".rodata_cmds"))) static const Cmd help={7};
int main(){ for(const Cmd* p=cmds_start; p!=cmds_end; ++p) printf("cmd %ld\n", p->id); printf("%d\n", use(1)); }
