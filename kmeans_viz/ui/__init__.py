"""The dashboard: a scene between two panels."""
