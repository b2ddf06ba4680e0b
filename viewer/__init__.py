"""The web app: htmx pages, presenters and static files."""
