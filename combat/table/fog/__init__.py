"""What players have seen, and what is kept from them."""
