struct Dog;
template <> bool Reg<Dog>::entry = ++enrolled;
