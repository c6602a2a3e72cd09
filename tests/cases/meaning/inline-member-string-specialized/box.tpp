#pragma once
template<> inline std::string Name<long>::text="long";
