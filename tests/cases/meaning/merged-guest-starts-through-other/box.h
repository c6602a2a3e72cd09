#pragma once
template <class T> int next();
