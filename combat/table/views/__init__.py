"""All that a seat is sent."""
