#pragma once
#define INSTANTIATE(C) template struct C<int>; template struct C<long>
