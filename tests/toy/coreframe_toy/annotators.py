import os
import re
import signal
import time
from pathlib import Path

from coreframe import Annotator, Layer, Link, Sentence, Token, Trainable, write_atomically


class Analyser(Annotator):
    provides = frozenset({Layer.TOKENS, Layer.SENTENCES, Layer.LEMMAS, Layer.UPOS})

    def process(self, document):
        if Layer.TOKENS not in document.layers:
            words = re.finditer(r"[\w\u0300-\u036f\u00ad]+|[^\s\x00-\x1f]", document.text)
            document.set_tokens(Token(word.start(), word.end(), word[0]) for word in words)
        if Layer.SENTENCES not in document.layers:
            sentences = []
            for before, token in zip([None, *document.tokens], document.tokens, strict=False):
                if before is None or before.text == ".":
                    sentences.append(Sentence(token.begin, token.end))
                sentences[-1].end = token.end
            document.set_sentences(sentences)
        for token in document.tokens:
            if Layer.LEMMAS not in document.layers:
                token.lemma = token.form.lower()
            if Layer.UPOS not in document.layers:
                token.upos = "PROPN" if token.form.istitle() else "X"


class AbsentAnalyser(Analyser):
    def unavailable(self):
        return "run: pip install absent"


class Capitals(Annotator):
    """Some words make trouble, for the tests of batches."""

    requires = frozenset({Layer.UPOS})
    provides = frozenset({Layer.MENTIONS})

    def process(self, document):
        if "RAISE" in document.text:
            raise ZeroDivisionError("as asked")
        if "DIE" in document.text:
            os.kill(os.getpid(), signal.SIGKILL)
        if "WAIT" in document.text:
            folder = Path(os.environ["TOY_FOLDER"])
            (folder / f"waiting-{os.getpid()}").touch()
            deadline = time.monotonic() + 120
            while not (folder / "go").exists() and time.monotonic() < deadline:
                time.sleep(0.02)
        document.mentions += [document.mention([t]) for t in document.tokens if t.upos == "PROPN"]


class SameWord(Trainable):
    requires = frozenset({Layer.MENTIONS, Layer.LEMMAS})
    provides = frozenset({Layer.LINKS})

    def __init__(self, score: float = 0.8, ignored: Path | None = None):
        self.score = score
        self.ignored = ignored.read_text().split() if ignored else []

    def process(self, document):
        latest = {}
        for mention in document.mentions:
            lemma = mention.head.lemma
            if lemma in latest and lemma not in self.ignored:
                document.links.append(Link(mention, latest[lemma], "same_word", self.score))
            latest[lemma] = mention

    def train(self, corpus, folder):
        unlabelled = {
            mention.head.lemma
            for example in corpus.examples()
            for mention in example.document.mentions
            if example.entity(mention) is None
        }
        (folder / "ignored.txt").write_text(" ".join(sorted(unlabelled)))
        return {"ignored": folder / "ignored.txt"}


def build_words(sources, output):
    """The distinct words of some texts."""
    words = sorted({word for source in sources for word in source.read_text().split()})
    write_atomically(output, " ".join(words).encode())
