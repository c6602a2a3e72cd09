#pragma once

template <class T> int scale(T value);
