"""Uploaded maps and token pictures: how they are cut, kept and served."""
