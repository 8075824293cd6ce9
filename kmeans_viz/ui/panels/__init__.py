"""The panels around the scene. Each redraws its part when the experiment changes."""
