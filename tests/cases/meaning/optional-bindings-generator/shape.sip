%Module shape
