"""XMI written by hand, and a way to compare files that does not use our reader."""

from xml.sax.saxutils import quoteattr

import cassis
from lxml import etree

from coreframe import formats
from coreframe.formats.base import ReadOptions, Source

DKPRO = "de.tudarmstadt.ukp.dkpro.core.api."
PACKAGES = {
    "cas": "uima.cas",
    "tcas": "uima.tcas",
    "my": "webanno.custom",
    "seg": DKPRO + "segmentation.type",
    "pos": DKPRO + "lexmorph.type.pos",
    "dep": DKPRO + "syntax.type.dependency",
    "coref": DKPRO + "coref.type",
    "meta": DKPRO + "metadata.type",
    "api": "de.tudarmstadt.ukp.clarin.webanno.api.type",
}
ID = "{http://www.omg.org/XMI}id"


def qualified(name):
    prefix, _, short = name.rpartition(":")
    return f"{PACKAGES[prefix or 'cas']}.{short}"


def descriptor(*types):
    """Each type is `my:Name<tcas:Annotation feature=Range`; a `*` after the range shares it."""
    written = ""
    for declaration in types:
        head, *features = declaration.split()
        name, _, supertype = head.partition("<")
        written += (
            f"<typeDescription><name>{qualified(name)}</name><description/><supertypeName>"
            f"{qualified(supertype or 'tcas:Annotation')}</supertypeName>"
        )
        if supertype == "String":
            values = "".join(f"<value><string>{v}</string><description/></value>" for v in features)
            written += f"<allowedValues>{values}</allowedValues></typeDescription>"
            continue
        written += "<features>"
        for feature, _, range_ in (feature.partition("=") for feature in features):
            shared = "<multipleReferencesAllowed>true</multipleReferencesAllowed>" * ("*" in range_)
            written += (
                f"<featureDescription><name>{feature}</name><description/><rangeTypeName>"
                f"{qualified(range_.rstrip('*') or 'String')}</rangeTypeName>{shared}"
                "</featureDescription>"
            )
        written += "</features></typeDescription>"
    return (
        '<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier">'
        f"<types>{written}</types></typeSystemDescription>"
    ).encode()


def xmi(text, *structures, raw=""):
    """Each structure is `seg:Token 2 0-3 pos=5`. With a leading `!` it is not indexed."""
    lines, members = [], []
    for structure in structures:
        tag, number, *rest = structure.lstrip("!").split()
        members += [] if structure.startswith("!") else [number]
        attributes = ""
        for item in rest:
            if "=" in item:
                name, _, value = item.partition("=")
                attributes += f" {name}={quoteattr(value.replace(',', ' '))}"
            else:
                attributes += ' sofa="1" begin="{}" end="{}"'.format(*item.split("-"))
        lines.append(f'<{tag} xmi:id="{number}"{attributes}/>')
    spaces = "".join(
        f' xmlns:{k}="http:///{v.replace(".", "/")}.ecore"' for k, v in PACKAGES.items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<xmi:XMI xmlns:xmi="http://www.omg.org/XMI"{spaces} xmi:version="2.0">\n'
        '<cas:NULL xmi:id="0"/>\n' + "\n".join(lines) + raw + "\n"
        '<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" mimeType="text" '
        f"sofaString={quoteattr(text)}/>\n"
        f'<cas:View sofa="1" members="{" ".join(members)}"/>\n</xmi:XMI>'
    ).encode()


def parse(content, format="xmi", types=None, **options):
    content = content.encode() if isinstance(content, str) else content
    return formats.parse(Source("input", format, content, "input", types), ReadOptions(**options))


def render(document, format="xmi", **options):
    return formats.render(document, formats.FORMATS[format], ReadOptions(**options))


def reread(document, format="xmi", **options):
    rendered = render(document, format, **options)
    return parse(rendered.content, format, rendered.typesystem, **options)


def in_cassis(rendered):
    types = cassis.load_typesystem(rendered.typesystem.decode())
    return cassis.load_cas_from_xmi(rendered.content.decode(), types)


def facts(content):
    """Every element of an XMI file with its values, and every membership of a view."""
    found = set()
    for node in etree.fromstring(content):
        if node.tag.endswith("}View"):
            found |= {(node.get("sofa"), member) for member in node.get("members", "").split()}
        else:
            children = tuple((child.tag, child.text) for child in node)
            found.add((node.tag, frozenset(node.attrib.items()), children))
    return found


def elements(content, name):
    return list(etree.fromstring(content).iter("{*}" + name))


# One of everything that cassis, on its own, loses or cannot load.
AWKWARD_TYPES = descriptor(
    "my:Colour<String red green",
    "my:Role<TOP role target=tcas:Annotation",
    "my:Odd type self class colour=my:Colour other=my:Odd roles=FSArray shared=FSArray* "
    "words=StringArray names=StringList counts=IntegerList things=FSList bytes=ByteArray "
    "big=Long ratio=Double ratios=DoubleArray flag=Boolean",
)
AWKWARD = xmi(
    '😀 Ana saw Ivo .\r\n\tAna <&> "left" .',
    "my:Odd 2 3-6 type=a self=b class=c colour=red other=3 roles=4,0 shared=5 names= counts=1,2",
    "!my:Odd 3 7-10 shared=5 things=2,3 bytes=00FF big=9007199254740993 ratio=NaN flag=true",
    "!my:Role 4 role=agent target=2",
    "!cas:FSArray 5 elements=2,0,3",
    "my:Odd 6 1-400 ratio=-0.0 ratios=1.5,-Infinity other=7",
    "!my:Role 8 role=unreachable",
    "!cas:ByteArray 10 elements=0102",
    raw='<my:Odd xmi:id="7" sofa="1" begin="11" end="14"><words>a b</words><words>&lt;</words>'
    "<names>c d</names></my:Odd>"
    '<cas:Sofa xmi:id="9" sofaNum="2" sofaID="audio" mimeType="audio/wav" sofaArray="10"/>'
    '<cas:Sofa xmi:id="11" sofaNum="3" sofaID="remote" sofaURI="file:/a.txt"/>'
    '<cas:Sofa xmi:id="12" sofaNum="4" sofaID="other" sofaString="😀😀 b"/>'
    '<my:Odd xmi:id="13" sofa="12" begin="5" end="6"/><cas:View sofa="12" members="13"/>',
)
