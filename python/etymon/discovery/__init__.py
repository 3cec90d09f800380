"""The classic ways to discover cognates, from chapter 2 of the thesis."""
