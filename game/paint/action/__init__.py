"""A turn acted out: who does what when, and the blows and missiles between them."""
