#pragma once
template <class T> int new_id();
