#pragma once
template <class F> int retry(F f);
