#pragma once
int first_id();
template <class T> T next_id();
