if (total) { total += weight(3); }
