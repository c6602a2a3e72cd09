#pragma once
template <class T> int own(T);
