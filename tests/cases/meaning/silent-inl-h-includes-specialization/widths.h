#pragma once
template<> struct Width<long> { static constexpr int value=8; };

