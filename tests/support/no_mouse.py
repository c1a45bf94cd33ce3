"""A page as somebody uses it who has no mouse."""

PHONE = {"width": 375, "height": 667}


def tab_to(page, wanted, key="Tab"):
    wanted.wait_for()
    for _ in range(80):
        if wanted.evaluate("wanted => wanted === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} never comes to {wanted}")


def press(page, wanted, key="Tab"):
    tab_to(page, wanted, key)
    page.keyboard.press("Enter")


def type_into(page, wanted, text, key="Tab"):
    tab_to(page, wanted, key)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)
