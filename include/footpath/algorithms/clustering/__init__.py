"""Groups of similar visits: edit distance, k-medoids, and the profiles made from them."""
