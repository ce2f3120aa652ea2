"""The API, the socket and the pages."""
