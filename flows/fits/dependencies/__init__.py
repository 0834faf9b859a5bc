"""Which lines need a gene?"""
