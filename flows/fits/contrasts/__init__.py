"""What does a drug or a genotype change in a screen?"""
