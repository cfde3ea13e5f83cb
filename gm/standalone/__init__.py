"""Meneur alone in a browser: the same application under Pyodide, called by a service worker."""
