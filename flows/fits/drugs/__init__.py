"""Which drugs kill the lines that need a gene?"""
