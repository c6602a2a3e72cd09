"""Automatic `extern template`: instances that several sources repeat are compiled once."""
