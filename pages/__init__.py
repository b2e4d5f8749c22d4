"""What every page shares: who is visiting, the look, and the browser's side of the API."""
