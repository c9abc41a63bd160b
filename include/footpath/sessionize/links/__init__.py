"""A site's links as its owner gives them: a links file or a crawl, kept as dated snapshots."""
