#include "ticket.h"
struct Zero{int operator()()const{return 0;}};
int other(){return ticket(Zero{});}
