"""What the GM can do in any system."""
