struct Helper{};
template<class T> Registrar entry{T::name()};
