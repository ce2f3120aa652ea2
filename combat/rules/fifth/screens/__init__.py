"""What a seat is shown: the bar, the cards and the sheet."""
