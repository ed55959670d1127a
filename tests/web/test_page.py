"""The page in a real browser, from end to end."""

import oracle
import pytest
from page_driver import (
    CUBE,
    NAMES,
    SCRAMBLE,
    TO_COLOURS,
    button,
    expect,
    keys_for,
    paste,
    shown,
    step_to_the_end,
    sticker,
)

pytestmark = pytest.mark.slow


def test_paint_a_mistake_repair_solve_and_follow(page):
    slip = ("W" if CUBE[20] != "W" else "R").join([CUBE[:20], CUBE[21:]])
    for colour, name in NAMES.items():
        page.locator("#palette").get_by_role("button", name=name).click()
        for place in (place for place in range(54) if slip[place] == colour):
            sticker(page, place).click()
    expect(page.locator("#report")).to_contain_text("cannot be solved")
    expect(page.locator("#palette")).to_contain_text("1 over")
    expect(sticker(page, 20)).to_have_class("faulty")
    assert shown(page) == slip
    page.locator("#report").get_by_role("button", name="front face's row 1, column 3").click()
    expect(page.locator("#report")).to_contain_text("can be solved")
    button(page, "Solve").click()
    expect(page.locator("#words")).to_contain_text("Move 1 of")
    button(page, "Copy moves").click()
    moves = page.evaluate("navigator.clipboard.readText()").split()
    assert oracle.play(" ".join(moves), oracle.play(SCRAMBLE)) == oracle.SOLVED
    for _ in moves:
        button(page, "Next").click()
    expect(page.locator("#words")).to_have_text("Done.")
    assert shown(page) == oracle.SOLVED.translate(TO_COLOURS)


@pytest.mark.parametrize("move", ["U", "R'", "F2", "D", "L", "B'"])
def test_a_turn_is_animated_the_way_that_it_is_made(page, move):
    page.evaluate(
        """async (step) => {
          const { Cube3D } = await import("./cube3d.js");
          document.getElementById("scene").replaceChildren();
          const cube = new Cube3D(document.getElementById("scene"));
          cube.show(step.stickers);
          await cube.turn(step, step.amount, 1);
        }""",
        {
            "side": move[0],
            "first": 1,
            "last": 1,
            "amount": {"": 1, "2": 2, "'": -1}[move[1:]],
            "stickers": CUBE,
        },
    )
    assert shown(page) == oracle.play(move, CUBE)


def test_keyboard_undo_reload_and_link(page):
    sticker(page, 18).focus()
    page.keyboard.type(keys_for(CUBE))
    expect(page.locator("#report")).to_contain_text("can be solved")
    page.keyboard.press("Control+z")
    expect(page.locator("#report")).to_contain_text("1 sticker to go")
    page.reload()
    sticker(page, 35).press(CUBE[35])
    expect(page.locator("#report")).to_contain_text("can be solved")
    page.locator("#method").select_option("thistlethwaite")
    button(page, "Solve").press("Enter")
    expect(page.locator("#moves")).to_contain_text("Phase 4")
    page.keyboard.press("Enter")
    expect(page.locator("#words")).to_contain_text("Move 2 of")
    page.reload()
    expect(page.locator("#words")).to_contain_text("Move 2 of")
    button(page, "Copy link").click()
    link = page.evaluate("navigator.clipboard.readText()")
    button(page, "Clear").click()
    page.goto(link)
    expect(page.locator("#report")).to_contain_text("can be solved")
    assert shown(page) == CUBE


def test_a_2x2x2(page):
    page.locator("#size").select_option("2")
    button(page, "Scramble").click()
    expect(page.locator("#report")).to_contain_text("can be solved")
    button(page, "Solve").click()
    expect(page.locator("#outcome")).to_contain_text("fewest possible")
    step_to_the_end(page)
    assert [len(set(shown(page, 2)[at : at + 4])) for at in range(0, 24, 4)] == [1] * 6


def test_pasted_text_stays_text(page):
    paste(page, "<img src=x onerror=alert(1)>")
    expect(page.locator("#report")).to_contain_text("'<'")
    assert page.locator("#report img").count() == 0


def test_pen_puzzle_at_phone_width(page):
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("tab", name="PenPuzzle").click()
    page.locator("#pen-rows").fill("aba bcc")
    button(page, "Solve").click()
    expect(page.locator("#pen-outcome")).to_contain_text("2 seconds")
    for _ in range(3):
        button(page, "Next").click()
    expect(page.locator("#pen-words")).to_contain_text("Solved")
