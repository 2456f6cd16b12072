"""What the user's corrections refer to, and whether they still fit."""
