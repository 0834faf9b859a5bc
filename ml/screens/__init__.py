"""What the analyses of screens share."""
