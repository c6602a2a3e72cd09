"""Lists of instances that people commit: templateInst.cpp, and entries in `templates` files."""
