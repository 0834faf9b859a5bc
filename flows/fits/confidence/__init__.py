"""Can I trust this gene's CRISPR profile?"""
