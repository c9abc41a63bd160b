"""The sessionize stage: visits, then the paths within them."""
