"""The bundled scenarios. Each stands alone, so that a copy is a starting point."""
