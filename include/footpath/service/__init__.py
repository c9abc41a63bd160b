"""The link service: answers from memory which links a site should offer next."""
