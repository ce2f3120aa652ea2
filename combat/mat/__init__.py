"""Grid, terrain, walls, movement, cover and areas: common to every rule set."""
