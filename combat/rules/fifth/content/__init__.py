"""The creatures, spells and classes that come with the rules."""
