"""One package per analysis: arrays and frames in, frames out."""
