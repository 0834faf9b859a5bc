"""Which parts of the genome tell subtypes apart, and which subtype is each tumour?"""
