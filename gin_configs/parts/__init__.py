"""What the gin files include. These are not public, and may change."""
