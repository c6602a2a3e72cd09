template <class T> int twice(T& job) { return job.run() + job.run(); }
