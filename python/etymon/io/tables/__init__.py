"""Tables of text, whatever they hold: delimited files and spreadsheets."""
