"""The release store: private builds, atomic publishing, history and exports."""
