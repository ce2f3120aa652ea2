"""Points, lines, polygons and grids."""
