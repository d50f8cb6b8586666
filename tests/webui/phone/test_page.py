"""Pairing as a family does it, in Chromium."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.webui.table.test_page import PHONE, tap


@pytest.mark.refused("403 *")
def test_scan_the_code_get_in_and_be_unpaired(new_page, axe):
    laptop = new_page()
    laptop.goto("/")
    tap(laptop, "For grown-ups")
    laptop.get_by_role("dialog").get_by_role("link", name="Use a phone").click()
    tap(laptop, "Show the code")
    shot = laptop.get_by_alt_text("The QR code to scan").screenshot()
    picture = cv2.imdecode(np.frombuffer(shot, np.uint8), cv2.IMREAD_GRAYSCALE)
    link = cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]
    assert link == laptop.locator("#link").inner_text()

    phone = new_page(link.partition("/pair/")[0], ignore_https_errors=True, **PHONE)
    phone.goto("/check")
    expect(phone.locator("main p")).to_contain_text("This device is not paired")
    assert axe(phone) == []
    assert phone.goto(link).ok
    assert "/pair/" not in phone.url
    assert phone.evaluate("isSecureContext && 'mediaDevices' in navigator")
    phone.goto("/phone")
    expect(phone.get_by_role("heading")).to_have_text("This phone is paired")

    expect(laptop.locator("#news")).to_contain_text("The phone is in!")
    assert axe(laptop) == []
    tap(laptop, "Unpair")
    expect(laptop.locator("#link")).not_to_have_text(link)
    assert phone.goto("/").status == 403
    tap(laptop, "Stop letting phones in")
    expect(laptop.get_by_role("button", name="Show the code")).to_be_focused()
