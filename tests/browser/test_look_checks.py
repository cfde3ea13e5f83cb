"""The checks of the look find each fault that they are there for."""

import pytest

from tests.browser.look import axe_faults, layout_faults

NAMES = ["Mathilde-Anne", "Mathilde-Lou"]
CUT = "overflow: hidden; white-space: nowrap; text-overflow: ellipsis"


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 375, "height": 667}) as context:
        yield context.new_page()


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ('<p class="question" style="margin-top: 660px">Qui ?</p>', "out of view"),
        ('<div style="height: 9px; overflow: auto"><p class="must-see">Léa</p></div>', "out of view"),
        ('<p class="question">Qui ?</p><p style="position: fixed; inset: 0">Attention</p>', "covered"),
        ('<p style="width: 50px; overflow-wrap: anywhere">acagnarder</p>', "word broken"),
        (f'<p style="width: 9px; {CUT}"><b class="pawn">Zo</b></p>', "pawn cut off"),
        (f'<p style="width: 50px; {CUT}">Mathilde-Lou</p>', "name cut like another"),
        ("<p>Mathild…</p>", "name cut like another"),
        ('<b class="pawn">M</b><p class="error" style="position: fixed; top: -9px">Hors ligne</p>', "banner"),
        ("<button>OK</button>", "under 44 px"),
        ('<p style="width: 400px">Large</p>', "scrolls sideways"),
    ],
)
def test_each_fault_is_found(page, markup, fault):
    page.set_content(f"<!doctype html>{markup}")
    [found] = layout_faults(page, NAMES)
    assert found.startswith(fault)


def test_a_name_on_two_lines_and_a_pawn_further_down_a_list_are_no_faults(page):
    page.set_content("""<!doctype html><p style="width: 80px">Mathilde-Anne</p>
        <div style="height: 9px; overflow: auto"><p>Léa</p><b class="pawn">L</b></div>""")
    assert layout_faults(page, NAMES) == []


def test_axe_finds_faint_text(page):
    page.set_content('<p style="color: #ddd">Pâle</p>')
    assert any("color-contrast" in fault for fault in axe_faults(page))
