"""Wordlists in every format, each reader beside its writer."""
