"""From what a camera or a colour sensor saw to the likeliest real cube."""
