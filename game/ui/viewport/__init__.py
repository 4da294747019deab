"""The table in a window: rulers, pan and zoom, and a minimap."""
