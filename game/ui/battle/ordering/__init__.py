"""From the mouse to an order: the selection, the gestures, the measuring tools and the marks that they leave."""
