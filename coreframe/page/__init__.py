"""Self-contained HTML pages: a document's chains, and a response's errors."""
