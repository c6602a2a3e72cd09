#pragma once
template <> inline const char* Name<bool>::text() const { static std::string s = "bool"; return s.c_str(); }
