"""What both hosts show around the dashboard: its frame while it loads, and a notice if it stops."""

from pathlib import Path

TEMPLATES = Path(__file__).parent
