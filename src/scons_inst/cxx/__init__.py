"""What C++ files declare and include, read without a compiler."""
