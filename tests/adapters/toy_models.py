"""Trains real Stanza and CLASSLA models on a toy language, small enough to learn it by heart."""

import json
import random
from contextlib import redirect_stdout
from importlib import import_module
from io import StringIO
from itertools import product

import stanza_baseline

# form, lemma, UPOS, XPOS, features, head, relation, entity tag
SUBJECTS = [("Ana", "Horvat"), ("Željka", "Perić"), ("Ivo", "Marić")]
VERBS = [("vidi", "vidjeti"), ("čuje", "čuti")]
OBJECTS = [("psa", "pas"), ("ženu", "žena"), ("brata", "brat")]
SMALL = "--hidden_dim 32 --char_hidden_dim 16 --char_emb_dim 16 --num_layers 1 --dropout 0"
QUICK = (
    f"{SMALL} --deep_biaff_hidden_dim 16 --transformed_dim 16 --word_emb_dim 16 --tag_emb_dim 8 "
    "--word_dropout 0 --optim adam --lr 0.02 --max_steps 60 --eval_interval 60"
)
LEMMATISER = "--hidden_dim 16 --emb_dim 8 --pos_dim 8 --num_epoch 1"


def sentences():
    """Half of them have `zanj`, which stands for the two words `za njega`."""
    for (first, last), verb, noun, contracted in product(SUBJECTS, VERBS, OBJECTS, (0, 1)):
        words = [
            (first, first, "PROPN", "Npfsn", "Case=Nom", 3, "nsubj", "B-PER"),
            (last, last, "PROPN", "Npfsn", "Case=Nom", 1, "flat", "I-PER"),
            (*verb, "VERB", "Vmr3s", "Person=3", 0, "root", "O"),
            (*noun, "NOUN", "Ncmsa", "Case=Acc", 3, "obj", "O"),
        ]
        if contracted:
            words += [
                ("za", "za", "ADP", "Sa", "_", 6, "case", "O"),
                ("njega", "on", "PRON", "Pp3msa", "Case=Acc", 3, "obl", "O"),
            ]
        yield [*words, (".", ".", "PUNCT", "Z", "_", 3, "punct", "O")]


def write_treebank(path, *, contractions):
    lines = []
    for sentence in sentences():
        for number, (*columns, _) in enumerate(sentence, start=1):
            if contractions and columns[0] == "za":
                lines.append("5-6\tzanj" + "\t_" * 8)
            lines.append("\t".join(map(str, [number, *columns, "_", "_"])))
        lines.append("")
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def train_stanza(folder):
    treebank = write_treebank(folder / "toy.conllu", contractions=True)
    written = [" ".join(w[0] for w in s).replace("za njega", "zanj").split() for s in sentences()]
    order = random.Random(1)
    texts, labels = [], []
    for _ in range(40):
        paragraph = order.sample(written, 3)
        texts.append(" ".join(" ".join(words[:-1]) + "." for words in paragraph))
        ends = [["0" * (len(w) - 1) + "13"[w == "zanj"] for w in words[:-1]] for words in paragraph]
        labels.append("0".join("0".join(words) + "2" for words in ends))
    (folder / "text").write_text("\n\n".join(texts) + "\n\n", encoding="utf-8")
    (folder / "labels").write_text("\n\n".join(labels) + "\n\n", encoding="utf-8")
    (folder / "mwt.json").write_text("[]")
    stanza_baseline.train(
        "tokenize",
        "tokenizer",
        folder,
        "hr",
        f"--txt_file {folder}/text --label_file {folder}/labels --dev_txt_file {folder}/text "
        f"--dev_label_file {folder}/labels --mwt_json_file {folder}/mwt.json --lang hr "
        f"--conll_file {folder}/out --hidden_dim 24 --emb_dim 16 --batch_size 8 --max_seqlen 100 "
        "--lr0 0.01 --steps 150 --eval_steps 150",
    )
    files = f"--train_file {treebank} --eval_file {treebank} --gold_file {treebank}"
    mwt = f"{files} --output_file {folder}/out --dict_only --lang hr"
    stanza_baseline.train("mwt", "mwt_expander", folder, "hr", mwt)
    options = {"pos": QUICK, "lemma": LEMMATISER, "depparse": QUICK}
    stanza_baseline.build_models(treebank, folder, "hr", options)


def train_classla(folder):
    treebank = write_treebank(folder / "toy.conllu", contractions=False)
    words = sorted({word[0].lower() for sentence in sentences() for word in sentence})
    noise = random.Random(1)
    vectors = [" ".join([word, *(f"{noise.gauss():.3f}" for _ in range(8))]) for word in words]
    (folder / "vectors").write_text(f"{len(words)} 8\n" + "\n".join(vectors), encoding="utf-8")
    names = [[{"text": word[0], "ner": word[-1]} for word in sentence] for sentence in sentences()]
    (folder / "names.json").write_text(json.dumps(names))
    models = folder / "hr"
    for processor in ("pos", "lemma", "depparse", "ner", "pretrain"):
        (models / processor).mkdir(parents=True)

    def train(module, options):
        with redirect_stdout(StringIO()):
            import_module(f"classla.models.{module}").main(f"{options} --lang hr --cpu".split())

    files = f"--train_file {treebank} --eval_file {treebank} --gold_file {treebank}"
    files += f" --output_file {folder}/out"
    common = f"--wordvec_file {folder}/vectors --shorthand hr_set --save_name standard.pt"
    tagging = f"{files} {common} {QUICK} --pretrain_file {models}/pretrain/standard.pt"
    train("tagger", f"{tagging} --save_dir {models}/pos --fix_eval_interval")
    train("parser", f"{tagging} --save_dir {models}/depparse")
    train("lemmatizer", f"{files} {LEMMATISER} --model_dir {models}/lemma --model_file toy")
    (models / "lemma/toy_lemmatizer.pt").rename(models / "lemma/standard.pt")
    train(
        "ner_tagger",
        f"--train_file {folder}/names.json --eval_file {folder}/names.json {common} {SMALL} "
        f"--word_emb_dim 8 --optim adam --lr 0.02 --max_steps 40 --eval_interval 40 "
        f"--save_dir {models}/ner",
    )
    processors = ["tokenize", "pos", "lemma", "depparse", "ner"]
    needs_vectors = [{"model": "pretrain", "package": "standard"}]
    entry = {name: {"standard": {}} for name in [*processors, "pretrain"]} | {
        "tokenize": {"standard": {"library": "reldi", "type": "standard"}},
        "default_processors": dict.fromkeys(processors, "standard"),
        "default_dependencies": {"pos": needs_vectors, "depparse": needs_vectors},
    }
    (folder / "resources.json").write_text(json.dumps({"hr": entry}))
