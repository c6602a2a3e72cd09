#pragma once
template <class T> int unpack(const std::any& a) { auto* p = std::any_cast<typename T::payload>(&a); return p ? p->n : -1; }
