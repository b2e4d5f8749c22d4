"""The admin site: signing in, finding things, the dashboard and the reports."""
