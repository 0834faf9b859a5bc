"""What marks the lines that need a gene?"""
