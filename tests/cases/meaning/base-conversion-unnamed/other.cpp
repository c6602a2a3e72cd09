struct Derived;
Derived* current() { return nullptr; }
