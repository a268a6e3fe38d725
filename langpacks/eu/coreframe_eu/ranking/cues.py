"""The words in and around each mention, as strings whose weights or vectors are learned."""

from __future__ import annotations

from coreframe.sieves import Discourse
from coreframe_eu.endings import FUNCTION_WORDS
from coreframe_eu.ranking.phrases import NOWHERE, Phrases

ROLES = ("anaphor", "antecedent")


def role_cues(discourse: Discourse) -> list[list[str]]:
    """Return words that tell whether a mention points back, and whether it is taken up again."""
    hypernyms, spellings = discourse.words["hypernyms"], discourse.spellings
    seen: set[str] = set()
    cues = []
    for profile in discourse.profiles:
        first, last, top = profile.tokens[0], profile.tokens[-1], profile.top
        state = f"{profile.kind}{profile.head in seen:d}{min(len(profile.words), 3)}"
        cues.append(
            [
                f"s{state}{profile.mention.definite}{profile.mention.entity_type}",
                f"h{profile.head}",
                f"H{profile.head}{state}",
                f"f{profile.words[0]}",
                f"l{last.form.lower()}",
                f"e{last.form[-3:]}{state}",
                f"r{top.deprel}{state}",
                f"g{spellings[top.head.index] if top.head else ''}{top.deprel}",
                f"b{spellings[first.index - 1]}",
                f"a{spellings[min(last.index + 1, len(spellings) - 1)]}",
                *(f"y{word}" for word in hypernyms.values(profile.head)[:12]),
            ]
        )
        seen.add(profile.head)
    return cues


def word_cues(phrases: Phrases) -> list[list[str]]:
    """Return the cues whose vectors the networks learn."""
    tokens, roots, nouns = phrases.discourse.document.tokens, phrases.roots, phrases.noun.tolist()
    cues = []
    for profile, noun, outer in zip(
        phrases.discourse.profiles, nouns, phrases.outer.tolist(), strict=True
    ):
        mention, governor = profile.mention, profile.top.head
        first, last, final = mention.tokens[0].index, mention.tokens[-1].index, mention.tokens[-1]
        is_listed = final.upos in FUNCTION_WORDS or final.upos == "ADV"
        cues.append(
            [
                f"k{profile.kind}{mention.entity_type}{mention.number}{mention.definite}",
                f"h{roots[noun]}",
                f"s{roots[noun][-3:]}",
                f"e{phrases.endings[last]}",
                f"x{roots[noun]}|{phrases.endings[last]}",
                f"l{final.form.lower() if is_listed else final.upos}",
                f"f{roots[first]}",
                f"m{roots[noun - 1 if noun > first else NOWHERE]}",
                f"n{roots[noun + 1 if noun < last else NOWHERE]}",
                f"b{roots[first - 1]}",
                f"a{roots[last + 1]}",
                f"A{roots[last + 2]}",
                f"U{tokens[first - 1].upos if first else ''}",
                f"V{tokens[min(last + 1, len(tokens) - 1)].upos}",
                f"o{roots[nouns[outer] if outer >= 0 else NOWHERE]}",
                f"r{profile.top.deprel}",
                f"g{roots[governor.index] if governor else ''}",
                f"G{governor.deprel if governor else ''}",
            ]
        )
    return cues
