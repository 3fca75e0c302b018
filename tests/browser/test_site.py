"""The built site in Chromium."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from pages import PAGES


@pytest.fixture(scope="module")
def served(site):
    """The site's address under a sub-path of a local server."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_page_fits_a_phone_and_asks_no_other_host(tab, served, language):
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    tab.set_viewport_size({"width": 375, "height": 700})
    for name in PAGES:
        tab.goto(f"{served}/{language}/{name}.html")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 375, name
        assert tab.evaluate("[...document.images].every((i) => i.naturalWidth)"), name
        switch = tab.locator(".language-switch")
        expect(switch).to_be_in_viewport()
        other = "en" if language == "ko" else "ko"
        assert switch.evaluate("a => a.href") == f"{served}/{other}/{name}.html"
    assert all(url.startswith((served, "data:")) for url in requests)


@pytest.mark.parametrize(
    ("locale", "language"), [("ko-KR", "ko"), ("en-GB", "en"), ("de-DE", "en")]
)
def test_the_root_leads_to_the_readers_language(browser, site, locale, language):
    with browser.new_context(locale=locale) as context:
        page = context.new_page()
        page.goto((site / "index.html").as_uri())
        expect(page).to_have_url((site / language / "index.html").as_uri())


def test_the_root_and_the_switch_work_without_javascript(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / "index.html").as_uri())
        page.get_by_text("한국어로 읽기").click()
        expect(page.locator("h1")).to_contain_text("커널 도감")
        page.locator(".language-switch").click()
        expect(page.locator("h1")).to_contain_text("Kernel Atlas")


def test_the_switch_keeps_the_section(tab, site):
    tab.goto(f"{site.as_uri()}/en/gallery/kernels/plot_rbf.html#formula")
    tab.locator(".language-switch").click()
    expect(tab.locator("#formula h2")).to_contain_text("수식")
    assert tab.url.endswith("ko/gallery/kernels/plot_rbf.html#formula")


def search(tab, root, language, query):
    tab.goto(f"{root}/{language}/search.html?q={query}")
    expect(tab.locator(".search-summary")).not_to_be_empty()
    links = tab.locator("ul.search a").evaluate_all(
        "links => links.map((a) => a.pathname)"
    )
    return [link.rpartition("/")[2].removesuffix(".html") for link in links]


@pytest.mark.parametrize(
    ("language", "query", "page"),
    [
        ("ko", "주기", "plot_periodic"),
        ("ko", "분포", "plot_first_fit"),
        ("ko", "matern", "plot_matern"),
        ("ko", "마테른", "plot_matern"),
        ("ko", "RBF는", "plot_rbf"),
        ("ko", "가우스과정", "plot_first_fit"),
        ("ko", "로그 주변 우도", "plot_fitting_theta"),
        ("ko", "백색 잡음", "plot_white"),
        ("en", "matern", "plot_matern"),
        ("en", "Matérn", "plot_matern"),
        ("en", "periods", "plot_periodic"),
    ],
)
def test_search_from_disk(tab, site, language, query, page):
    assert page in search(tab, site.as_uri(), language, query)


def test_particles_and_spellings_do_not_change_the_pages_found(tab, served):
    for plain, typed in (
        ("커널", "커널은"),
        ("길이 척도", "길이척도를"),
        ("잡음", "노이즈"),
    ):
        found = set(search(tab, served, "ko", plain))
        assert len(found) > 3 and set(search(tab, served, "ko", typed)) == found
    expect(tab.locator(".search-summary")).to_contain_text("찾았습니다")
    assert search(tab, served, "ko", "떡볶이") == []


def test_figures_and_math_follow_the_theme(tab, site):
    def styles():
        return tab.evaluate(
            """[getComputedStyle(document.querySelector(".script-figure img")).filter,
                getComputedStyle(document.querySelector(".formula use")).fill]"""
        )

    tab.goto(f"{site.as_uri()}/ko/gallery/kernels/plot_rbf.html")
    assert styles() == ["none", "rgb(0, 0, 0)"]
    tab.emulate_media(color_scheme="dark")
    figure, math = styles()
    assert "invert" in figure and math != "rgb(0, 0, 0)"


def test_a_copied_doctest_runs(tab, served):
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.goto(f"{served}/ko/gallery/kernels/plot_white.html")
    button = tab.locator(".copy-code").first
    button.click()
    expect(button).to_have_text("복사됨")
    variables = {}
    exec(tab.evaluate("navigator.clipboard.readText()"), variables)
    assert variables["k"].noise_level == 0.5
