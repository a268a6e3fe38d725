"""Takes many inputs through a pipeline or a conversion, to their outputs."""
