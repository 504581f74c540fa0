"""The map, the tree and the heat map, on the page and saved as SVG."""

import base64
import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from lists import write_table
from report import reports
from report.reports import downloaded, focus, go, is_in_view, press
from selenium.webdriver import ActionChains

reported, sample, mixtecan = reports.reported, reports.sample, reports.mixtecan

SVG = "{http://www.w3.org/2000/svg}"
DOTS = """return [...document.querySelectorAll(".atlas .spot circle")]
    .map((dot) => ["cx", "cy", "r"].map((name) => Number(dot.getAttribute(name))))"""
CUT_OFF = """
    const { width, height } = document.documentElement.viewBox.baseVal;
    return [...document.querySelectorAll("text, path, circle")].filter((node) => {
      const box = node.getBBox();
      return [[box.x, box.y], [box.x + box.width, box.y + box.height]]
        .map((corner) => new DOMPoint(...corner).matrixTransform(node.getCTM()))
        .some(({ x, y }) => x < 0 || y < 0 || x > width || y > height);
    }).map((node) => node.outerHTML.slice(0, 80));
"""
COLOURS_AT = """
    const [source, points, done] = arguments, image = new Image();
    image.onload = () => {
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      done(points.map(([x, y]) => [...pen.getImageData(x, y, 1, 1).data]));
    };
    image.src = `data:image/svg+xml;base64,${source}`;
"""


def saved(page, name):
    """The file and its texts. It must need nothing else, and the browser must show it whole."""
    path = downloaded(page, name, ".save", b"</svg>\n")
    nodes = list(ElementTree.parse(path).iter())
    drawn = {"svg", "title", "g", "rect", "path", "circle", "text"}
    assert {node.tag.removeprefix(SVG) for node in nodes} <= drawn
    assert not re.search(r"href=|class=|var\(|url\(", path.read_text("utf-8"))
    report = page.browser.current_url
    page.browser.get(path.as_uri())
    assert page.js(CUT_OFF) == []
    page.browser.get(report)
    page.when_read()
    return path, [node.text for node in nodes if node.tag == f"{SVG}text"]


def languages(lexidb):
    return {name for (name,) in lexidb.sql("SELECT DISTINCT language FROM cognate_sets")}


def tap(page, x, y):
    (drawing,) = page.all(".atlas svg")
    page.js("arguments[0].scrollIntoView({block: 'center'})", drawing)
    offset = (round(at - drawing.size[side] / 2) for at, side in ((x, "width"), (y, "height")))
    ActionChains(page.browser, 0).move_to_element_with_offset(drawing, *offset).click().perform()


@pytest.mark.parametrize("width", [390, 1280])
def test_no_dot_of_the_map_hides_another(page, mixtecan, width):
    for address in ("#map", "#map?meaning=NIGHT"):
        dots = page.open(mixtecan[1], address, width).js(DOTS)
        assert len(dots) == 110
        assert all(math.dist(a[:2], b[:2]) >= a[2] + b[2] for a, b in combinations(dots, 2))


def test_a_tap_names_the_nearest_place_first_and_opens_nothing(page, mixtecan):
    page.open(mixtecan[1], "#map?meaning=WATER", 390).click(".listing .more")
    names = page.texts("tbody td:first-child")
    assert set(names) == languages(mixtecan[0])
    for name in names[::14]:
        page.choose("language", name)
        ring = [float(page.all(".map .ring")[0].get_attribute(own)) for own in ("cx", "cy")]
        page.choose("language", "Find a language")
        tap(page, *ring)
        assert (page.text(".named a"), page.chosen("language")) == (name, name)
        assert is_in_view(page, page.all(".named a")[0])


def test_the_map_zooms_to_a_place_and_names_it(page, mixtecan):
    page.open(mixtecan[1], "#map?meaning=WATER")
    name = page.texts("tbody td:first-child")[1]
    page.click("tbody tr:nth-child(2) td:last-child a")
    near = page.js(DOTS)
    assert len(near) < 55 and any(text.startswith(name) for text in page.texts(".map .name"))
    ActionChains(page.browser).drag_and_drop_by_offset(page.all(".atlas")[0], 60, 0).perform()
    dragged, address = page.js(DOTS), page.js("return location.hash")
    assert dragged != near and page.chosen("language") == name
    page.choose("meaning", "NIGHT")
    assert len(page.js(DOTS)) == len(dragged)
    assert len(page.open(mixtecan[1], address).js(DOTS)) == len(dragged)
    focus(page, ".atlas")
    press(page, "-", "-", "-")
    assert len(page.js(DOTS)) == 110
    page.click("button", "Zoom in")
    assert len(page.js(DOTS)) < 110


@pytest.mark.parametrize("width", [390, 1280])
def test_the_chosen_cell_of_the_heat_map_is_in_view(page, mixtecan, width):
    names = page.open(mixtecan[1], "#languages", width).texts(".rows a")
    for control, name in (("language", names[-1]), ("other", names[0]), ("language", names[60])):
        page.choose(control, name)
        assert is_in_view(page, page.all(".mark")[0])


def test_on_a_phone_every_branch_of_a_large_tree_can_be_seen(page, mixtecan):
    def lengths():
        paths = (own.get_attribute("d") for own in page.all(".tree path:not(.ruler)"))
        ends = (re.fullmatch(r"M(\S+) .*H(.+)", own).groups() for own in paths)
        return [float(end) - float(start) for start, end in ends]

    page.open(mixtecan[1], "#tree", 390)
    assert min(lengths()) > 8 and not page.all(".ruler")
    page.choose("branches", "Branches to scale")
    assert min(lengths()) < 8 and page.all(".ruler")


def test_the_tree_is_saved_whole_with_its_key(page, sample):
    page.open(sample[1], "#tree?language=Dutch", 390)
    supports = page.texts(".support")
    path, texts = saved(page, "sample-tree.svg")
    assert languages(sample[0]) - set(texts) == {"Finnish"} and set(supports) <= set(texts)
    assert re.search("ruler shows.*No relative is shown for Finnish", " ".join(texts))
    branches = list(ElementTree.parse(path).iter(f"{SVG}path"))
    assert all(own.get("fill") == "none" and own.get("stroke") for own in branches)


def test_the_map_is_saved_whole_and_names_every_place(page, mixtecan):
    page.open(mixtecan[1], "#map?meaning=NIGHT", 390).click("button", "Zoom in")
    key = page.texts(".caption .item")
    _, texts = saved(page, "mixtecan-map-NIGHT.svg")
    assert languages(mixtecan[0]) <= {text.partition(":")[0] for text in texts}
    assert set(key) <= set(texts) and texts.count("110") == 2


def test_the_saved_heat_map_is_darker_where_languages_are_nearer(page, sample):
    lexidb, report = sample
    names = page.open(report, "#languages").texts(".rows a")
    path, texts = saved(page, "sample-distances.svg")
    assert all(texts.count(name) == 2 for name in names) and "Distance" in texts
    cells = [x for x in ElementTree.parse(path).iter(f"{SVG}text") if x.get("font-size") == "10"]
    pairs = [(a, b) for a in names for b in names]
    shown = {pair: float(cell.text) for pair, cell in zip(pairs, cells, strict=True)}
    stored = "SELECT language_a, language_b, cognate, meanings FROM distances WHERE run_id = 2"
    for a, b, cognate, meanings in lexidb.sql(stored):
        assert shown[a, b] == pytest.approx(1 - cognate / meanings, abs=0.0051)
    above = [[float(cell.get("x")) + 16, float(cell.get("y")) + 2] for cell in cells]
    source = base64.b64encode(path.read_bytes()).decode()
    colours = page.browser.execute_async_script(COLOURS_AT, source, above)
    reds = [red for _, red in sorted(zip(shown.values(), (x[0] for x in colours), strict=True))]
    assert reds == sorted(reds) and reds[0] < 50 < 200 < reds[-1]


def test_a_large_heat_map_takes_few_bytes_for_a_pair(page, mixtecan):
    path, texts = saved(page.open(mixtecan[1], "#languages"), "mixtecan-distances.svg")
    assert languages(mixtecan[0]) <= set(texts) and path.stat().st_size < 10 * 110**2


def test_markup_in_a_saved_figure_stays_text(page, reported, tmp_path):
    names = ["<b>Ana</b>", "Bek & \"Cor'", "]]>Dun"]
    rows = [f"{x} | five | l i m a | {i} | {3 * i}" for i, x in enumerate(names)]
    source = "\n".join(["DOCULECT | CONCEPT | TOKENS | Latitude | Longitude", *rows])
    page.open(reported(("run", write_table(tmp_path / "list.tsv", source), "--scorer", "lcsr"))[1])
    for view, name in (("map", "map"), ("languages", "distances")):
        assert set(names) <= set(saved(go(page, view), f"list-{name}.svg")[1])
