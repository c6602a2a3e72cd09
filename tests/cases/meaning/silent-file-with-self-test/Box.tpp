#pragma once
template <> inline const char* Name<bool>::text() const { return "bool"; }
#ifdef SELF_TEST
int main() {}
#endif
