"""TeX as MathML, which browsers draw themselves, in pieces between which a line may break."""

from collections.abc import Collection, Iterator
from html import escape, unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

_RELATIONS = set("=≈≠<>≤≥⇒⟹→")
_SIGNS = set("+−")
_GAPS = {"1em", "2em"}  # \quad and \qquad
_DEPTHS = {**dict.fromkeys("([{", 1), **dict.fromkeys(")]}", -1)}
_CLOSING = set(")]}|!%")
_UNSPACED = set("|/")  # browsers space these as operators, and TeX does not


def formula(latex: str, *, is_display: bool) -> str:
    """A line breaks first between statements, then before a relation, and last before a sign."""
    try:
        row = _row(latex, is_display)
    except Exception:  # latex2mathml's errors share no base class
        return f"<code>{escape(latex)}</code>"

    def side(nodes: list[Element]) -> str:
        terms = (_math(term, is_display) for term in _pieces(nodes, _SIGNS))
        return f"<span>{''.join(terms)}</span>"

    statements = ("".join(map(side, _pieces(nodes, _RELATIONS))) for nodes in _pieces(row, _GAPS))
    if is_display:
        return f'<span class="formula"><span>{"</span><span>".join(statements)}</span></span>'
    return f'<span class="maths">{"".join(statements)}</span>'


def _row(latex: str, is_display: bool) -> list[Element]:
    aligned = latex.replace("{aligned}", "{align*}")
    math = convert_to_element(aligned, display="block" if is_display else "inline")
    for node in math.iter():
        node.text = node.text and unescape(node.text)
    for parent in math.iter():
        for before, node in zip([None, *parent], parent, strict=False):
            is_unary = node.text in _SIGNS and not _is_operand(before)
            if node.tag == "mo" and (is_unary or node.text in _UNSPACED):
                node.attrib |= {"lspace": "0", "rspace": "0"}
    for cell in list(math.iter("mtd")):  # WebKit aligns each child of a cell on its own
        row = Element("mrow")
        row.extend(cell)
        cell[:] = [row]
    return list(math[0])


def _is_operand(node: Element | None) -> bool:
    return node is not None and (node.tag != "mo" or node.text in _CLOSING)


def _pieces(nodes: list[Element], marks: Collection[str]) -> Iterator[list[Element]]:
    """The nodes, cut before each of these marks that follows an operand outside brackets."""
    piece: list[Element] = []
    depth, bars = 0, 0
    for node in nodes:
        mark = node.text if node.tag == "mo" else node.get("width")
        follows_operand = piece and _is_operand(piece[-1])
        is_outside = depth == 0 and bars % 2 == 0
        if mark in marks and is_outside and (node.tag == "mspace" or follows_operand):
            node.set("form", "infix")
            yield piece
            piece = []
        depth += _DEPTHS.get(mark or "", 0)
        bars += mark == "|"
        piece.append(node)
    yield piece


def _math(nodes: list[Element], is_display: bool) -> str:
    if is_display and nodes and nodes[0].get("width") in _GAPS:
        nodes = nodes[1:]  # the style sheet sets statements apart
    math = Element("math", {"displaystyle": "true"} if is_display else {})
    math.extend(nodes)
    return f"<span>{tostring(math, encoding='unicode', short_empty_elements=False)}</span>"
