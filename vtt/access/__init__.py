"""Who a request is from, and how seats are given and taken away."""
