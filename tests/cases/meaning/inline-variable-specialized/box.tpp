#pragma once
template<> inline int limit<long> =8;
