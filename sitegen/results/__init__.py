"""Results without moves: readers that give `Pairing`s, and the tables and brackets that show them."""
