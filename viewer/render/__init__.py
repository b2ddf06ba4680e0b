"""What any page is drawn with: languages, dates and static files."""
