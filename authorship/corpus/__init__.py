"""Messages by known authors: reading, cleaning, auditing and splitting them."""
