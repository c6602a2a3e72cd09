#pragma once
template <class T> struct Box { T v=1; Box(){} Box(const Box&); Box& operator=(const Box&); };
