"""Cover and areas."""
