#pragma once

struct Arena { int used = 0; int take(int); template <class T> int size(); };
