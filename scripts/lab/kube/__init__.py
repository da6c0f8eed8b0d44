"""What a controller needs: an API client with watched caches, a work queue, and helpers for objects as JSON."""
