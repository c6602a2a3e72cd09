#pragma once
template<class T> int hook(T);
