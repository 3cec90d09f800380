"""The layout of a table: where its header, languages, words and cognate classes stand."""
