"""Fitting the weights that the package ships: a module for each, and one trainer for every network."""
