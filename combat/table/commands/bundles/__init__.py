"""A hero, a library or a scene, taken out of one table and added to another."""
