"""How likely a gene is to be a cancer gene."""
