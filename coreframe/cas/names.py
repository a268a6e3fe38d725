"""The names of the UIMA types that the views stand for."""

TOP = "uima.cas.TOP"
STRING = "uima.cas.String"
SOFA = "uima.cas.Sofa"
FS_ARRAY = "uima.cas.FSArray"
STRING_ARRAY = "uima.cas.StringArray"
BYTE_ARRAY = "uima.cas.ByteArray"
ANNOTATION_BASE = "uima.cas.AnnotationBase"
ANNOTATION = "uima.tcas.Annotation"
DOCUMENT_ANNOTATION = "uima.tcas.DocumentAnnotation"

DKPRO = "de.tudarmstadt.ukp.dkpro.core.api."
SENTENCE = DKPRO + "segmentation.type.Sentence"
TOKEN = DKPRO + "segmentation.type.Token"
LEMMA = DKPRO + "segmentation.type.Lemma"
POS = DKPRO + "lexmorph.type.pos.POS"
MORPHOLOGY = DKPRO + "lexmorph.type.morph.MorphologicalFeatures"
DEPENDENCY = DKPRO + "syntax.type.dependency.Dependency"
NAMED_ENTITY = DKPRO + "ner.type.NamedEntity"
COREFERENCE = DKPRO + "coref.type.Coreference"
DOCUMENT_METADATA = DKPRO + "metadata.type.DocumentMetaData"
TOKEN_SLOTS = {LEMMA: "lemma", POS: "pos", MORPHOLOGY: "morph"}
"""The layers that hang on a token, and the token's feature for each."""

WEBANNO = "de.tudarmstadt.ukp.clarin.webanno.api.type."
CAS_METADATA = WEBANNO + "CASMetadata"
CUSTOM = "webanno.custom."

OWN = "coreframe.type."
DECISION = OWN + "Decision"
CHAIN_DETAILS = OWN + "ChainDetails"
MENTION_DETAILS = OWN + "MentionDetails"
TOKEN_DETAILS = OWN + "TokenDetails"
SENTENCE_DETAILS = OWN + "SentenceDetails"
DOCUMENT_DETAILS = OWN + "DocumentDetails"
HIDDEN_TOKEN = OWN + "HiddenToken"
HIDDEN_DEPENDENCY = OWN + "HiddenDependency"


def short(type_name: str) -> str:
    return type_name.rpartition(".")[2]
