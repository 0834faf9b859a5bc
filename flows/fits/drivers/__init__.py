"""Which genes are mutated beyond chance?"""
