"""Gene effects, quality and hits from a lab's own guide counts."""
