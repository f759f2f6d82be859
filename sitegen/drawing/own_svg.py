"""An author's SVG file as a sprite's markup, which can share a page with any other.

The markup is written afresh from the elements and attributes listed here, so it can only draw. Styles become
attributes, and ids get a prefix from the file's bytes.
"""

from __future__ import annotations

import hashlib
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError

import cssselect2
import tinycss2
from defusedxml import DefusedXmlException, ElementTree

_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image"}
_GROUPS = {"a", "switch"}  # kept as plain groups
_ELEMENTS = _SHAPES | _GROUPS | {
    "g", "svg", "defs", "symbol", "use", "linearGradient", "radialGradient", "stop", "clipPath", "mask", "pattern",
    "marker", "filter", "feBlend", "feColorMatrix", "feComposite", "feDropShadow", "feFlood", "feGaussianBlur",
    "feMerge", "feMergeNode", "feMorphology", "feOffset", "feComponentTransfer", "feFuncR", "feFuncG", "feFuncB",
    "feFuncA", "feSpecularLighting", "feDiffuseLighting", "feDistantLight", "fePointLight", "feSpotLight",
    "feTurbulence", "feDisplacementMap",
}  # fmt: skip
_PROPERTIES = {
    "fill", "fill-opacity", "fill-rule", "stroke", "stroke-width", "stroke-opacity", "stroke-linecap",
    "stroke-linejoin", "stroke-miterlimit", "stroke-dasharray", "stroke-dashoffset", "opacity", "color", "display",
    "visibility", "stop-color", "stop-opacity", "clip-path", "clip-rule", "mask", "filter", "flood-color",
    "flood-opacity", "lighting-color", "color-interpolation-filters", "paint-order", "shape-rendering",
    "marker-start", "marker-mid", "marker-end",
}  # fmt: skip
_ATTRIBUTES = _PROPERTIES | {
    "id", "href", "transform", "d", "points", "x", "y", "z", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry", "fx",
    "fy", "width", "height", "viewBox", "preserveAspectRatio", "offset", "gradientUnits", "gradientTransform",
    "spreadMethod", "clipPathUnits", "maskUnits", "maskContentUnits", "patternUnits", "patternContentUnits",
    "patternTransform", "markerUnits", "markerWidth", "markerHeight", "refX", "refY", "orient", "filterUnits",
    "primitiveUnits", "in", "in2", "result", "mode", "type", "values", "operator", "k1", "k2", "k3", "k4", "dx", "dy",
    "stdDeviation", "radius", "slope", "intercept", "tableValues", "amplitude", "exponent", "surfaceScale",
    "specularConstant", "specularExponent", "diffuseConstant", "azimuth", "elevation", "baseFrequency", "numOctaves",
    "seed", "scale", "xChannelSelector", "yChannelSelector",
}  # fmt: skip
_FUNCTIONS = {"url", "rgb", "rgba", "hsl", "hsla", "matrix", "translate", "scale", "rotate", "skewx", "skewy"}
_ACROSS, _DOWN = {"x", "x1", "x2", "cx", "fx", "rx", "width"}, {"y", "y1", "y2", "cy", "fy", "ry", "height"}
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_URL = re.compile(r"""url\(\s*["']?([^)]*?)["']?\s*\)""", re.IGNORECASE)
_EMBEDDED_PICTURE = re.compile(r"data:image/(?:png|jpeg);base64,[\w+/=\s]*", re.ASCII)
_DEEPEST, _MOST_DRAWN = 60, 20_000


class BadSvg(Exception):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class Fitted(NamedTuple):
    markup: str
    left_out: tuple[str, ...]  # what would have shown, in words


@lru_cache(maxsize=256)
def fitted(data: bytes, size: int) -> Fitted:
    """Centred in a square of that size. Raises BadSvg."""
    root = _parsed(data)
    left, top, width, height = _view_box(root)
    prefix = "o" + hashlib.blake2s(data, digest_size=5).hexdigest()
    writer = _Writer(root, prefix, width, height)
    shapes = writer.element(cssselect2.ElementWrapper.from_xml_root(root))
    if not any(f"<{shape} " in shapes for shape in _SHAPES):
        raise BadSvg("this picture has no shapes" + "".join(f", only {what}" for what in writer.left_out))
    scale = size / max(width, height)
    x, y = (size - width * scale) / 2 - left * scale, (size - height * scale) / 2 - top * scale
    markup = (
        f'<clipPath id="{prefix}"><path d="M0 0h{size}v{size}H0z"/></clipPath>'
        # Black is what a file that names no colour means, whatever the page's text has.
        f'<g clip-path="url(#{prefix})" fill="#000000" color="#000000">'
        f'<g transform="matrix({scale:g} 0 0 {scale:g} {x:g} {y:g})">{shapes}</g></g>'
    )
    return Fitted(markup, tuple(writer.left_out))


def _parsed(data: bytes) -> Element:
    try:
        # Illustrator declares entities for its namespaces. Expat bounds their growth.
        root: Element = ElementTree.fromstring(data.lstrip(), forbid_entities=False)
    except ParseError as error:
        blank_lines = data[: len(data) - len(data.lstrip())].count(b"\n")
        reason = str(error).partition(":")[0]
        raise BadSvg(f"this is not a well-formed SVG file: {reason}", error.position[0] + blank_lines) from None
    except (DefusedXmlException, ValueError, LookupError):
        raise BadSvg("this SVG file needs another file, or has an unknown encoding") from None
    if _local(root.tag) != "svg":
        raise BadSvg("this is not an SVG file")
    _check_size(root)
    return root


def _check_size(root: Element) -> None:
    """Follows references, since one that leads back to itself would be drawn for ever."""
    by_id = {element.get("id"): element for element in root.iter()}
    waiting, count = [(root, 0)], 0
    while waiting:
        element, depth = waiting.pop()
        count += 1
        if depth > _DEEPEST or count > _MOST_DRAWN:
            raise BadSvg("this picture refers to itself, or has too many parts")
        targets = [value for name, value in element.items() if _local(name) == "href"]
        targets += _URL.findall(" ".join(element.attrib.values()))
        referred = [by_id[target[1:]] for target in targets if target[1:] in by_id]
        waiting += [(other, depth + 1) for other in (*element, *referred)]


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _view_box(root: Element) -> tuple[float, float, float, float]:
    try:
        if box := root.get("viewBox"):
            left, top, width, height = map(float, box.replace(",", " ").split())
        else:
            left, top, width, height = 0, 0, _pixels(root.get("width", "")), _pixels(root.get("height", ""))
    except (ValueError, KeyError):
        left = top = width = height = 0
    if not (width > 0 and height > 0 and math.isfinite(left + top + width + height)):
        raise BadSvg("this picture has no size: it needs a viewBox, or a width and a height")
    return left, top, width, height


def _pixels(length: str) -> float:
    number = length.strip().rstrip("abcdefghijklmnopqrstuvwxyz")
    return float(number) * _PIXELS_IN[length.strip()[len(number) :]]


def _declarations(css: Any) -> Iterator[tuple[str, str, bool]]:
    """Each property, its value, and whether it is `!important`."""
    for item in tinycss2.parse_declaration_list(css, skip_comments=True):
        if item.type == "declaration" and item.lower_name in (*_PROPERTIES, "transform"):
            yield item.lower_name, tinycss2.serialize(item.value).strip(), item.important


def _style_rules(root: Element) -> Any:
    matcher = cssselect2.Matcher()
    sheets = "\n".join(element.text or "" for element in root.iter() if _local(element.tag) == "style")
    for rule in tinycss2.parse_stylesheet(sheets):
        if rule.type != "qualified-rule":
            continue
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude)
        except cssselect2.SelectorError:  # a browser skips the rule too
            continue
        for selector in selectors:
            if not selector.pseudo_element:
                matcher.add_selector(selector, list(_declarations(rule.content)))
    return matcher


class _Writer:
    def __init__(self, root: Element, prefix: str, width: float, height: float) -> None:
        self._rules, self._width, self._height = _style_rules(root), width, height
        names = dict.fromkeys(element.attrib["id"] for element in root.iter() if "id" in element.attrib)
        self._ids = {name: f"{prefix}-{number}" for number, name in enumerate(names)}
        self._unwritten_ids = set(names)
        self.left_out: dict[str, None] = {}

    def element(self, node: Any) -> str:
        tag = node.local_name
        if tag == "text" and "".join(node.etree_element.itertext()).strip():
            self.left_out["text"] = None
        if tag not in _ELEMENTS or node.namespace_url not in ("", "http://www.w3.org/2000/svg"):
            return ""
        given = self._styled(node)
        if node.parent is None or tag in _GROUPS:
            tag, given = "g", {name: given[name] for name in given if name in (*_PROPERTIES, "id", "transform")}
        kept = {name: safe for name, value in given.items() if (safe := self._value(tag, name, value, given))}
        if tag in ("use", "image") and "href" not in kept:
            return ""
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
        inside = "".join(self.element(child) for child in node.iter_children())
        return f"<{tag}{attributes}>{inside}</{tag}>" if inside else f"<{tag}{attributes}/>"

    def _styled(self, node: Any) -> dict[str, str]:
        """Its attributes, overruled by its styles in the order of the cascade."""
        element = node.etree_element
        given = {name.removeprefix("{http://www.w3.org/1999/xlink}"): value for name, value in element.items()}
        styles = [declaration for *_, declarations in self._rules.match(node) for declaration in declarations]
        styles += _declarations(given.get("style", ""))
        given |= {name: value for name, value, _ in sorted(styles, key=lambda declaration: declaration[2])}
        return {name: " ".join(value.split()) for name, value in given.items() if name in _ATTRIBUTES}

    def _value(self, tag: str, name: str, value: str, given: dict[str, str]) -> str:
        """Empty if the attribute is to go."""
        if name == "id":
            is_first = value in self._unwritten_ids
            self._unwritten_ids.discard(value)
            return self._ids[value] if is_first else ""
        if name == "href":
            return value if tag == "image" and _EMBEDDED_PICTURE.fullmatch(value) else self._target(tag, value)
        if "\\" in value or not _FUNCTIONS.issuperset(re.findall(r"([\w-]+)\s*\(", value.lower())):
            self.left_out[f"a value of {name} that is not plain SVG"] = None
            return ""
        if name == "transform":  # a style gives units, which an attribute must not have
            return re.sub(r"px|deg|none", "", value)
        if "url" in value.lower():
            url = _URL.match(value)
            if url and (target := self._target(tag, url[1])):
                return f"url({target})"
            return "none"
        # A percentage of the file's size would otherwise be one of the board's.
        is_of_the_file = tag in (*_SHAPES, "use") or given.get("gradientUnits") == "userSpaceOnUse"
        if is_of_the_file and name in (*_ACROSS, *_DOWN, "r") and re.fullmatch(r"-?\d*\.?\d+%", value):
            diagonal = math.hypot(self._width, self._height) / math.sqrt(2)
            whole = self._width if name in _ACROSS else self._height if name in _DOWN else diagonal
            return f"{float(value[:-1]) * whole / 100:g}"
        return value

    def _target(self, tag: str, reference: str) -> str:
        if not reference.startswith("#"):
            self.left_out["a reference to another file"] = None
        elif tag != "image" and reference[1:] in self._ids:
            return f"#{self._ids[reference[1:]]}"
        return ""
