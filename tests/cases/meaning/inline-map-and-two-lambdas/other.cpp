#include "memo.h"
int other(){return memo(1,[]{return 5;});}
