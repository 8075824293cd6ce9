"""What the user is looking at: data, settings, timeline and running jobs. No widgets."""
