"""Figures, their controls and their text are in view together, and can be reached."""

import numpy as np
import pytest
from playwright.sync_api import expect

from knn.experiments import boundaries
from tests.browser.conftest import publish
from tests.browser.reader import (
    BIRDS,
    FIRST,
    SECOND,
    THIRD,
    figure,
    guess,
    noisy,
    press,
    readout,
    said,
    settle,
    slide,
)

SIZES = [(360, 640), (360, 740), (375, 553), (390, 664), (667, 375), (1280, 800)]

# What is wrong with a step once its first paragraph has been scrolled to.
STEP_FAULTS = """async (step) => {
    const figure = step.querySelector("figure"), words = step.querySelector(".words");
    step.querySelector("h2, h3").scrollIntoView();
    const beside = words.getBoundingClientRect().right <= figure.getBoundingClientRect().left;
    if (!beside) scrollBy(0, step.querySelector("header").offsetHeight + 30);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const box = figure.getBoundingClientRect(), faults = [];
    if (box.top < 0 || box.bottom > innerHeight - (beside ? 0 : 170)) faults.push("figure");
    if (figure.scrollHeight > figure.clientHeight + 2) faults.push("overflows");
    if (words.getBoundingClientRect().top > innerHeight - 100) faults.push("words");
    for (const control of figure.querySelectorAll(".controls :is(button, input), .slider input")) {
        const { x, y, width, height } = control.getBoundingClientRect();
        const seen = document.elementFromPoint(x + width / 2, y + height / 2);
        if (!control.contains(seen)) faults.push(control.outerHTML.slice(0, 60));
    }
    return faults.map((fault) => `${figure.id}: ${fault}`);
}"""
CUT_OR_BROKEN = """(all) => all.filter((it) => it.checkVisibility()).filter((it) => {
    const range = document.createRange();
    range.selectNodeContents(it);
    const room = (it.matches(".tiles *") ? it.closest("li") : it).getBoundingClientRect().width;
    return range.getClientRects().length > 1 || range.getBoundingClientRect().width > room + 1;
}).map((it) => it.textContent)"""
ON_TOP = """(it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def step_faults(page):
    guess(page)
    faults = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        steps = page.locator(".step").all()
        assert len(steps) > 10
        faults += [(width, height, one) for step in steps for one in step.evaluate(STEP_FAULTS)]
    return faults


def test_each_step_shows_its_figure_controls_and_text_together(visit, edition):
    assert step_faults(visit(f"{edition}/index.html?photo=1")) == []


def test_so_it_does_with_twelve_long_names_and_forty_neighbours(visit, birds):
    assert step_faults(visit("own/index.html?k=40", base=birds)) == []


@pytest.mark.parametrize("path", [SECOND, THIRD])
def test_any_other_figure_with_controls_fits_the_window(visit, path):
    page = visit(path)
    guess(page)
    for width, height in [(360, 640), (390, 664), (1280, 720), (1440, 900)]:
        page.set_viewport_size({"width": width, "height": height})
        for one in page.locator("figure[data-start]").all():
            assert one.bounding_box()["height"] <= height - 40, one.get_attribute("id")


def test_nothing_floats_over_a_control_at_the_bottom_of_a_phone(visit):
    page = visit(FIRST, 360, 740, has_touch=True)
    figure(page, "sweep")
    vote = page.locator("#figure-vote")
    button = vote.get_by_role("button", name="L2")
    figure(page, "vote")
    page.evaluate("by => scrollBy(0, by)", button.bounding_box()["y"] - 700)
    settle(page)
    box = button.bounding_box()
    assert box["y"] > 680
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert readout(vote).startswith("Photo 26, L2")


def test_twelve_long_names_can_be_told_apart_and_numbers_never_break(visit, birds):
    page = visit("own/index.html", 360, 640, base=birds)
    nearest = figure(page, "nearest")
    press(nearest, "Full names")
    key, box = nearest.locator(".key ul"), nearest.bounding_box()
    expect(key).to_be_in_viewport(ratio=1)
    assert key.bounding_box()["y"] >= box["y"] + box["height"]
    shorts = nearest.locator(".key .tag").all_inner_texts()
    assert [said(one) for one in nearest.locator(".key li").all()] == [
        f"{short} {name}" for short, name in zip(shorts, BIRDS, strict=True)
    ]
    assert len(set(shorts)) == len(BIRDS)
    page.mouse.wheel(0, 40)
    expect(key).to_be_hidden()
    assert float(said(nearest.locator(".near li > :last-child").first)) > 1000
    assert page.locator(".tiles .tag, .near li > :last-child").evaluate_all(CUT_OR_BROKEN) == []


@pytest.mark.parametrize("name", ["nearest", "vote"])
def test_long_names_take_no_room_from_the_neighbours(visit, tmp_path, name):
    site = publish(tmp_path, [noisy(BIRDS, (8, 3, 4), 8, tmp_path)])
    found = figure(visit("own/index.html", 360, 640, base=site.as_uri()), name)
    for _ in range(4):
        assert found.locator(".near").evaluate("it => it.scrollHeight - it.clientHeight") <= 1
        assert "0" not in found.locator(".votes dd:visible").all_inner_texts()
        press(found, "Next test photo")


def test_the_playground_explains_its_short_names(visit, birds):
    key = visit("own/playground.html", 360, 640, base=birds).locator(".key :is(li, button):visible")
    assert [said(one).split(" ", 1)[1] for one in key.all()] == list(BIRDS)


def test_our_code_fits_a_phone_and_no_name_breaks_at_its_hyphen(visit):
    page = visit(FIRST, 360, 640)
    figure(page, "ranking")
    spill = page.locator("pre").evaluate_all(
        "all => all.map(it => it.scrollWidth - it.clientWidth)"
    )
    assert set(spill) == {0}
    assert {"k-NN", "Fashion-MNIST"} < set(page.locator(".unbroken").all_inner_texts())


def test_short_names_are_whole(visit):
    page = visit(FIRST, 360, 640)
    figure(page, "vote")
    assert "pullover" in page.locator(".tiles .tag").all_inner_texts()
    assert page.locator(".tiles .tag").evaluate_all(CUT_OR_BROKEN) == []


def test_the_matrix_keeps_its_names_in_view(visit, birds):
    matrix = figure(visit("own/index.html?cell=143", 360, 640, base=birds), "confusion")
    expect(matrix.locator("tbody button").last).to_be_in_viewport(ratio=0.9)
    assert matrix.locator(".scroller").evaluate("it => it.scrollTop") > 0
    matrix.locator(".scroller").evaluate("it => it.scrollTo(0, 0)")
    expect(matrix.locator(".scroller")).not_to_have_css("mask-image", "none")
    matrix.locator("tbody button").last.focus()
    for scope in ("row", "col"):
        expect(matrix.locator(f'[scope="{scope}"]').last).to_be_in_viewport(ratio=0.9)
    expect(matrix.locator('[scope="col"]').nth(2)).to_be_in_viewport(ratio=0.9)
    assert matrix.locator("thead td").evaluate(ON_TOP)


def test_a_matrix_in_the_text_keeps_its_names_under_the_top_bar(visit):
    page = visit(THIRD, 360, 640)
    matrix = figure(page, "whole_confusion")
    page.evaluate("scrollBy(0, 150)")
    settle(page)
    assert matrix.locator('[scope="col"]').last.evaluate(ON_TOP)


@pytest.mark.parametrize("name", ["nearest", "vote"])
def test_the_buttons_stay_put_as_the_photos_number_grows(visit, name):
    found = figure(visit(f"{FIRST}?photo=9", 360, 640), name)
    before = found.get_by_role("button", name="Next mistake").bounding_box()
    press(found, "Next test photo")
    assert found.get_by_role("button", name="Next mistake").bounding_box() == before


def test_a_bar_that_runs_off_its_scale_says_so(visit):
    edits = figure(visit(FIRST), "edits")
    slide(edits, edits.get_by_role("slider").nth(1).get_attribute("max"), 1)
    expect(edits.locator(".bar").nth(0)).to_have_attribute("data-on", "false")
    expect(edits.locator(".bar").nth(1)).to_have_attribute("data-on", "true")


@pytest.mark.parametrize("size", [(360, 640), (1440, 900)])
def test_a_press_on_any_point_chooses_it_and_it_stays_chosen(visit, size):
    page = visit(SECOND, *size, has_touch=size[0] == 360)
    maps = figure(page, "maps")
    slide(maps, 3)
    box, chosen = maps.locator(".map").bounding_box(), maps.get_by_role("slider").nth(1)
    places = (boundaries.measure().draws[0].images + 0.5) / 160 * box["width"] + (
        box["x"],
        box["y"],
    )
    for point, place in enumerate(places.tolist()):
        (page.touchscreen.tap if size[0] == 360 else page.mouse.click)(*place)
        expect(chosen).to_have_value(str(point))
    page.mouse.move(box["x"], box["y"])
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] + 20, steps=30)
    expect(chosen).to_have_value(str(len(places) - 1))


def test_the_map_opens_on_a_point_and_a_line_that_show(visit):
    page, points = visit(SECOND), boundaries.measure().draws[0]
    maps = figure(page, "maps")
    point = int(maps.get_by_role("slider").nth(1).input_value())
    gaps = np.hypot(*(points.images.astype(int) - points.images[point]).T)
    assert np.sort(gaps)[1] > 10
    assert maps.locator('.link[data-on="true"]').evaluate("it => it.getTotalLength()") > 10
    shape = ("circle", "square", "triangle")[points.labels[point]]
    assert f"ringed {shape}, and its voters say {shape}." in readout(maps)
    assert "Choose any point" in readout(maps)


@pytest.mark.parametrize("size", [(360, 640), (1280, 800)])
@pytest.mark.parametrize("key", ["Tab", "Shift+Tab"])
def test_the_focus_is_always_in_view_and_reaches_every_figure(visit, size, key):
    page, reached = visit(FIRST, *size), set()
    guess(page)
    page.locator("footer a" if "Shift" in key else ".contents summary").first.focus()
    where = """async () => {
        await new Promise(requestAnimationFrame);
        const it = document.activeElement, [{ x, y, width, height }] = it.getClientRects();
        const seen = document.elementFromPoint(x + width / 2, y + height / 2);
        const shown = it.contains(seen) || Boolean(seen?.closest(".tip, label"));
        const beside = innerWidth < 1000 || !it.closest(".step:not(.current)");
        const name = it.outerHTML.slice(0, 99);
        return it.closest("main") && [it.closest("figure")?.id, shown && beside, name];
    }"""
    while (page.keyboard.press(key), place := page.evaluate(where))[1]:
        assert place[1], place
        reached.add(place[0])
    live = page.locator("figure[data-start]").evaluate_all("all => all.map(it => it.id)")
    assert reached >= set(live)


def test_arrows_leave_a_slider_alone_once_it_has_scrolled_away(visit):
    page = visit(FIRST)
    vote = figure(page, "vote")
    vote.get_by_role("slider").press("ArrowRight")
    assert readout(vote).startswith("Photo 26, L1, k = 6")
    figure(page, "nearest")
    page.keyboard.press("ArrowRight")
    assert readout(vote).startswith("Photo 27, L1, k = 6")


def test_charts_name_what_they_show(visit, released):
    page = visit(SECOND, 360, 640, base=released)
    assert said(figure(page, "intervals").locator(".scale")) == "0% 20% 40% 60% 80% 100%"
    assert said(figure(page, "rotation").locator(".legend .solid")).startswith("L1")
    cells = figure(visit(THIRD, 360, 640, base=released), "cells")
    assert "centre" in said(cells.locator(".legend"))
    names = figure(visit(FIRST, 360, 640, base=released), "challenges").locator("b:visible")
    assert {"viewpoint", "occlusion", "variation"} < set(names.all_inner_texts())
