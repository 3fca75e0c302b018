"""From a file as people save it to a column of x and a column of y."""
