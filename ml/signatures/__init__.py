"""Which mutational signatures are active in each tumour, and how many mutations each made."""
