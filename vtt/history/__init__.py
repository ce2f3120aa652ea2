"""Looking back: replays, the whole log, what a seat missed, and who is waited for."""
