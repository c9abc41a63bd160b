"""What analysts ask of reconstructed visits beyond frequent patterns."""
