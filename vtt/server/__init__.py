"""The process around Django: Daphne's buffers, static files, addresses and logs."""
