"""Which parts of the genome tell tumour subtypes apart."""
