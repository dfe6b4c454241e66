"""Ways to look at a board in a browser."""

MARKUP = "<img src=x onerror=alert(1)>"


def square(page, name):
    return page.locator(f'td[data-square="{name}"]:visible')


def squares_with(page, selector):
    return page.locator(f"td{selector}:visible").evaluate_all("cells => cells.map(cell => cell.dataset.square)")


def fits_the_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
