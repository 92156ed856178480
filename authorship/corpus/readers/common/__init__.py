"""What all readers stand on: unpacking, columns, times and limits."""
