#pragma once
struct Names { static constexpr const char* none = "none"; };
template <class T> struct Box { const char* name() const; };
