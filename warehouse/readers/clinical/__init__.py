"""Clinical tables: what is known of each patient and sample, and each patient's outcome."""
