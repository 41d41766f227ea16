"""ProEdit: a table in, a sentence out; and the targets of each round."""
