__attribute__((weak)) int baud() { return 9600; }
