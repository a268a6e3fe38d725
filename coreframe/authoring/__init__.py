"""For the authors of language packs: the scaffold, and the checks of a pack."""
