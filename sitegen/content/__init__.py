"""What is in a site's folder: settings, pages, other files and archives."""
