#pragma once
template<> inline double tolerance<float> =0.25;
