"""From requests to page views and visits."""
