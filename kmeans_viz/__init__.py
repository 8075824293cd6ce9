"""See, learn and use k-means."""
