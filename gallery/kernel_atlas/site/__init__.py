"""Building the site from its sources."""
