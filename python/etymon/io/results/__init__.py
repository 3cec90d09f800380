"""The results that are written as wordlists: the source's own table, with what was found."""
