"""Links to offer a visitor next: the link-generation paper's method, Footpath's own, and scores."""
