#pragma once
template <class T> using Same = T;
