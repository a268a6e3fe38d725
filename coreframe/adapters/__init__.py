"""Analysers that run Stanza or CLASSLA. Neither library is imported until it is needed."""
