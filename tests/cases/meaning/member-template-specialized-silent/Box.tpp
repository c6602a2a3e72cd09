#pragma once
template <> template <class U> int Out<bool>::put(U) { return 2; }
