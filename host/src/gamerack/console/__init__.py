"""The front end for terminals, pipes and screen readers. It never imports Qt."""
