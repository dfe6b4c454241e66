"""Telling the pages and pictures that Cogsweeper wrote from anybody else's, by the marks that it puts in them."""

import re

DRAWN_BY = "Drawn by Cogsweeper"

_PAGE_START = rb'\A\s*<!doctype html>\s*<html lang="[\w-]+">\s*<head>\s*<meta charset="utf-8">\s*'
_PAGE_MARKS = (
    _PAGE_START + rb'<meta name="generator" content="Cogsweeper">',
    # Version 1.0 named no generator, so its pages are known by their whole head.
    _PAGE_START + rb"(?:<meta [^>]*>\s*){1,2}"
    rb'<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; img-src data:;[^>]*>\s*'
    rb'<title>[^<]* \xc2\xb7 Cogsweeper</title>\s*<link rel="icon" href="data:,">',
)
_PICTURE_MARKS = (
    # In a PNG file, the chunk that follows the 25 bytes of the header chunk.
    rb"\A\x89PNG\r\n\x1a\n.{25}\x00\x00\x00\x13tEXtSoftware\x00Cogsweeper",
    rb"\A<svg [^>]*>\s*<title>%b</title>" % DRAWN_BY.encode(),
    # The plots, as SVG and as PDF.
    rb"\A<\?xml .{0,1000}?<cc:Agent>\s*<dc:title>%b</dc:title>" % DRAWN_BY.encode(),
    rb"\A%%PDF-.*?/Creator \(%b\)" % DRAWN_BY.encode(),
    # Version 1.0 did not mark its plots, but one in SVG holds our legend as text.
    rb"\A<\?xml .*?<!-- rank-one, observed value -->",
)


def is_our_page(content: bytes) -> bool:
    return any(re.match(mark, content, re.DOTALL) for mark in _PAGE_MARKS)


def is_our_picture(content: bytes) -> bool:
    return any(re.match(mark, content, re.DOTALL) for mark in _PICTURE_MARKS)
