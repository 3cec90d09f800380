"""Files for phylogenetic programs."""
