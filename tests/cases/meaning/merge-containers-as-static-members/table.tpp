static int calls;
template <class T> std::map<std::string, T> Table<T>::rows{{"a", 1}, {"b", 2}};
template <class T> std::string Table<T>::labels[2] = {"p", "q"};
template <class T> std::vector<std::string> Table<T>::tags{"t", "u", "v"};
template <class T> int Table<T>::size() { ++calls; return rows.size() + labels[0].size() + tags.size() + names.size() + pair[0].size(); }
