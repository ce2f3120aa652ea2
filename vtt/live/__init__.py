"""Tables in play: their state in memory, their threads and their listeners."""
