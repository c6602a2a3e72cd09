#pragma once
template<class T> struct Width { static constexpr int value=1; };

