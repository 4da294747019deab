"""Mail and Steel: mass battle, where one piece is an army under its leader."""
