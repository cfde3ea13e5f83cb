"""Each format of workbook is read in the browser, those with far cells included."""

from pathlib import Path

from playwright.sync_api import expect

LISTS = Path(__file__).parents[1] / "lists"


def test_workbooks_with_far_cells_are_answered(tablet):
    page = tablet.open("decks")
    for name, answer in [
        ("far-formula.ods", "30 cards read"),
        ("far-cell.xls", "row 65536: The word is missing"),
        ("twenty-sheets.xlsx", "30 cards read"),
    ]:
        page.locator("[type=file]").set_input_files(LISTS / "oversized" / name)
        expect(page.locator(".read")).to_contain_text(answer)
