"""Entity-centric resolution by a sequence of sieves. See docs/sieves.md."""

from coreframe.sieves.constructs import PreciseConstructs
from coreframe.sieves.discourse import Discourse, Entity, Profile
from coreframe.sieves.heads import RelaxedHead
from coreframe.sieves.pronouns import Pronouns
from coreframe.sieves.runner import SieveRunner
from coreframe.sieves.sieve import Proposal, Sieve
from coreframe.sieves.speakers import Speaker, Voice, voices
from coreframe.wordlists import WordList, WordLists

__all__ = [
    "Discourse",
    "Entity",
    "PreciseConstructs",
    "Profile",
    "Pronouns",
    "Proposal",
    "RelaxedHead",
    "Sieve",
    "SieveRunner",
    "Speaker",
    "Voice",
    "WordList",
    "WordLists",
    "voices",
]
