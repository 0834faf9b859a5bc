"""How cell lines respond to drugs, and what the drugs are."""
