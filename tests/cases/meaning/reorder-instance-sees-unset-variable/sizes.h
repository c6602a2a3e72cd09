#pragma once
inline int size = Box<int>().get();
