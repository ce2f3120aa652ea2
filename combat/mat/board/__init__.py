"""The terrain, walls and creatures of one scene."""
