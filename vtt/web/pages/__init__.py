"""Pages and htmx fragments. What they show of a table comes from the seat's view."""
