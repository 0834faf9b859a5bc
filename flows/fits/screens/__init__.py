"""What the fits of the `screens` section share."""
