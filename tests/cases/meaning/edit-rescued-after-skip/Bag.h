#pragma once
template <class F> int apply(F);
