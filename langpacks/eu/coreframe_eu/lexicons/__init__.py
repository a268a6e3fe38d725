"""Builders of the word lists, which `coreframe lexicon --lang eu` calls."""
