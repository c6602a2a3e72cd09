#pragma once
template <class T> T twice(T);
