"""Results for people: as text, and as an HTML page with plots."""
