int main() { std::puts(Name<bool>::text()); }
