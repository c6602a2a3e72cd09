inline int one() { return 1; }
namespace app {
		template <class T>
		auto Box<T>::get() const -> Same<T> {
				return v * 3;
		}
}
