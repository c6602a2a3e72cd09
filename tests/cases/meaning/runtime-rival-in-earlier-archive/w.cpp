extern "C" int atoi(const char*){return -1;}
