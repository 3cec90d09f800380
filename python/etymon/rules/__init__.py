"""Sound changes as linguists write them: the one type of rule, its notation, and natural classes."""
