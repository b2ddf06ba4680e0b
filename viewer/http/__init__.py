"""What every page's request goes through: the cookie, protection, forms, errors and htmx replies."""
