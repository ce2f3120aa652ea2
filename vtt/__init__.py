"""The Django project: storage, live rooms, the API and the pages."""
