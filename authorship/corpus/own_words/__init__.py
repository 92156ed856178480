"""What a file's rows show about each other: whose words are repeated, and what a program added to many."""
