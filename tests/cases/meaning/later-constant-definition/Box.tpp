template<const int& N> int Box<N>::size() { return sizeof a; }
