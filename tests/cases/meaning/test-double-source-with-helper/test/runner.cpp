bool test_clock();

int main() { return !test_clock(); }
