"""The playground in use: controls, points, the address, and the compact form."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from kernel_atlas import datasets
from pages import run
from playground_driver import Reader, link, points
from playground_settings import KINDS, MOST_POINTS, PRESET_NAMES, STARTS

BUSY = link("matern,1,1,1.5&times=periodic,none,1,3&plus=dot_product,1,1,2")


@pytest.fixture
def phone(browser, site):
    screen = {"width": 375, "height": 667}
    with browser.new_context(
        viewport=screen, has_touch=True, is_mobile=True
    ) as context:
        yield Reader(context.new_page(), site)


def place(reader, x, y):
    """Return where a point of the running example's axes is on screen."""
    box = reader.part(".points").bounding_box()
    return box["x"] + box["width"] * x / 10, box["y"] + box["height"] * (12 - y) / 24


def test_kernels_can_be_chosen_combined_and_removed(reader):
    reader.open().part("[name=length_scale]").fill("0.3")
    reader.part("[name=kind]").select_option("matern")
    reader.part("[name=option]").select_option("2.5")
    assert reader.kernel == "1 * Matern(length_scale=2, nu=2.5)"
    reader.press("addTerm")
    reader.press("addTerm")
    expect(reader.part("[name=addTerm]")).to_be_hidden()
    reader.part("[name=kind]").last.select_option("dot_product")
    reader.part("[name=join]").last.select_option("times")
    reader.part("[name=option]").last.select_option("3")
    assert reader.kernel == (
        "(1 * Matern(length_scale=2, nu=2.5) + WhiteKernel(noise_level=1))"
        " * DotProduct(sigma_0=1) ** 3"
    )
    reader.part(".term button").first.click()
    assert reader.kernel == "WhiteKernel(noise_level=1) * DotProduct(sigma_0=1) ** 3"


def test_a_typed_value_is_kept_within_its_range(reader):
    field = reader.open().tab.get_by_label("Value of length_scale")
    for typed, kept in (("1.43", 1.43), ("", 1.43), ("-5", 0.01), ("1e9", 100)):
        field.fill(typed)
        field.press("Enter")
        assert reader.value("length_scale") == kept


def test_the_mouse_adds_drags_and_removes(reader):
    mouse, start = reader.open().tab.mouse, reader.lml
    mouse.click(*place(reader, 1, 5))
    np.testing.assert_allclose(reader.points[6:], [[1, 5]], atol=0.1)
    mouse.down()
    mouse.move(*place(reader, 6.5, -8), steps=3)
    mouse.up()
    np.testing.assert_allclose(reader.points[6:], [[6.5, -8]], atol=0.2)
    assert reader.lml != start
    mouse.dblclick(*place(reader, 6.5, -8))
    assert (len(reader.points), reader.lml) == (6, start)


def test_a_finger_adds_drags_and_removes(phone):
    phone.open(BUSY, "ko").tab.touchscreen.tap(*place(phone, 1, 5))
    expect(phone.part(".points button")).to_have_count(7)
    session = phone.tab.context.new_cdp_session(phone.tab)
    for kind, spot in (("Start", (1, 5)), ("Move", (1, 0)), ("Move", (2, -8))):
        x, y = place(phone, *spot)
        touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    np.testing.assert_allclose(phone.points[6:], [[2, -8]], atol=0.3)
    phone.part("[name=removePoint]").tap()
    np.testing.assert_allclose(phone.points[:, 1], datasets.running_example()[1], 1e-6)
    assert phone.tab.evaluate("document.documentElement.scrollWidth") == 375


def test_on_a_phone_the_plot_stays_in_view_above_the_sliders(phone):
    phone.open(BUSY).part("[name=sigma_0]").focus()
    expect(phone.part("[name=sigma_0]")).to_be_in_viewport()
    expect(phone.part(".functions")).to_be_in_viewport(ratio=0.99)


def test_the_keyboard_adds_moves_and_removes(reader):
    keyboard, start = reader.open().tab.keyboard, reader.points
    reader.part("[name=addPoint]").press("Enter")
    added = reader.points[-1]
    keyboard.press("ArrowRight")
    keyboard.press("Shift+ArrowUp")
    np.testing.assert_allclose(reader.points[-1] - added, [0.1, 2.4], atol=0.01)
    keyboard.press("PageUp")
    keyboard.press("Delete")
    np.testing.assert_array_equal(reader.points[:-1], start[1:])
    for _ in range(6):
        keyboard.press("Delete")
    assert "no points" in reader.message
    expect(reader.part("[name=addPoint]")).to_be_focused()
    reader.assert_sound()


@pytest.mark.parametrize(
    ("address", "english", "korean"),
    [
        (link(data=points([1, 1, 2], [0, 3, 1])), "share an x", "x가 같은"),
        (link("rbf,100000,100", "data=noisy"), "singular", "특이 행렬"),
        (link(data=points([], [])), "no points", "점이 없어"),
    ],
)
def test_trouble_gets_a_message_in_the_pages_language(reader, address, english, korean):
    for language, message in (("en", english), ("ko", korean)):
        assert message in reader.open(address, language).message
        reader.assert_sound()


def test_no_point_is_added_past_the_limit(reader):
    x = np.linspace(0, 10, MOST_POINTS)
    reader.open(link(STARTS["white"], points(x, np.sin(x)))).press("addPoint")
    assert f"limit is {MOST_POINTS}" in reader.message
    assert len(reader.points) == MOST_POINTS


def test_every_preset_starts_sound_and_back_restores_lost_points(reader):
    for name in reversed(PRESET_NAMES):
        reader.open(link(data=points([1, 2], [3, 4])))
        reader.part("[name=preset]").select_option(name)
        assert "singular" not in reader.message
        assert len(reader.points) > 5
    reader.tab.go_back()
    expect(reader.part(".points button")).to_have_count(2)


def test_the_view_survives_an_anchor_and_the_language_switch(reader):
    assert reader.open("#things-to-try").message == ""
    reader.part("[name=length_scale]").fill("0.2")
    reader.part("[value=prior]").check()
    reader.tab.locator("#things-to-try .headerlink").dispatch_event("click")
    reader.tab.wait_for_url(re.compile("show=prior"))
    assert reader.message == ""
    reader.press("addPoint")
    reader.part("[name=length_scale]").fill("0.25")
    view = reader.kernel, reader.lml, reader.points.tolist()
    reader.tab.locator(".language-switch").click()
    expect(reader.part("[name=fit]")).to_have_text("θ 적합")
    assert (reader.kernel, reader.lml, reader.points.tolist()) == view


def test_the_first_edit_reaches_the_address_on_any_date(reader):
    for day in "2027-01-01", "2027-01-26":  # a timer's delay wraps every 50 days
        reader.tab.clock.set_fixed_time(day)
        reader.open().part("[name=length_scale]").fill("1")
        reader.tab.wait_for_url(re.compile("kernel=rbf,1,10&"))


def test_a_shut_clipboard_leaves_the_script_to_select(reader):
    reader.open().tab.evaluate("delete Navigator.prototype.clipboard")
    reader.press("copyScript")
    expect(reader.part(".copied")).to_contain_text("would not copy")
    expect(reader.part(".script textarea")).to_have_value(re.compile("import numpy"))


@pytest.mark.parametrize("kind", KINDS)
def test_a_kernels_page_starts_at_its_kernel_and_opens_in_full(reader, kind):
    reader.open(page=f"gallery/kernels/plot_{kind}")
    reader.part("[type=range]").first.press("ArrowRight")
    moved = reader.kernel
    reader.part("a.open").click()
    expect(reader.part("[name=preset]")).to_have_value("running")
    assert reader.kernel == moved
    reader.part("[type=range]").first.press("ArrowLeft")
    script, page = reader.run_script(), run(f"plot_{kind}")
    start = (page.linear if kind == "dot_product" else page.gpr).kernel
    np.testing.assert_allclose(script.K, start(script.X_grid))


def test_without_javascript_there_is_a_figure_and_no_control(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        reader = Reader(context.new_page(), site).open(language="ko")
        assert reader.part("img").bounding_box()["height"] > 200
        assert not reader.part(":is(input, button, select)").count()


def test_other_pages_load_nothing_and_the_search_knows_no_control(site):
    assert "playground.js" not in (site / "en" / "glossary.html").read_text("utf-8")
    index = (site / "en" / "searchindex.js").read_text("utf-8")
    terms = json.loads(index[index.index("(") + 1 : index.rindex(")")])["terms"]
    assert "semicolon" in terms
    assert "javascript" not in terms
