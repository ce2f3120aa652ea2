"""The Django project, in layers: see docs/architecture.md."""
