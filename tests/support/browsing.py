import re
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import contract

HOST, PARTNER_HOST = "casino.test", "partner.test"
# What Chromium itself says of a refusal, or of a line that a test has cut.
EXPECTED_NOISE = re.compile(
    r"status of 4(29|00|01|02|03|10|29)|status of 503|ERR_(FAILED|CONNECTION|INTERNET)|WebSocket (connection|is closed)"
)


class Tab:
    def __init__(self, browser, url, width=360, height=640, **options):
        options = {"reduced_motion": "reduce", "viewport": {"width": width, "height": height}} | options
        self.page, self.complaints = browser.new_context(base_url=url, **options).new_page(), []
        self.parent = self.page
        self.page.on("pageerror", lambda error: self.complaints.append(error.stack))
        self.page.on("console", lambda line: EXPECTED_NOISE.search(line.text) or self.complaints.append(line.text))
        self.page.on("websocket", self._check_frames)

    def _check_frames(self, socket):
        def check(frame):
            try:
                contract.check_sent_by_casino(urlsplit(socket.url).path, frame)
            except AssertionError as fault:
                self.complaints.append(str(fault))

        socket.on("framereceived", check)

    def __call__(self, selector):
        return self.page.locator(selector)

    def open(self, url):
        self.page.goto(url)
        return self

    def enter_frame(self):
        """From now on `page` is the frame, and `parent` the page around it."""
        self.page = self.parent.query_selector("iframe").content_frame()
        return self

    @property
    def token(self):
        return next(cookie["value"] for cookie in self.page.context.cookies() if cookie["name"] == "casino_token")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def press(self, name):
        self.button(name).click()

    def tab_to(self, target):
        for _ in range(60):
            if target.evaluate("target => target === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def press_by_keys(self, name):
        expect(self.button(name)).to_be_enabled()
        self.tab_to(self.button(name))
        self.page.keyboard.press("Enter")

    def type_by_keys(self, label, text):
        self.tab_to(self.page.get_by_label(label, exact=True))
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def leave_table(self):
        """Whether or not a hand happens to be in play."""
        self.press("Leave the table")
        if self("#leaving").is_visible():
            self.press("Leave now")
        self.hears("your chips are back")

    def sees(self, text):
        expect(self.page.locator("main").get_by_text(text).locator("visible=true").first).to_be_visible()

    def hears(self, text):
        expect(self("#announcer")).to_contain_text(text)

    def has_balance(self, figure):
        expect(self("#balance")).to_have_text(figure)

    def is_accessible(self):
        results = Axe().run(self.page)
        assert results.violations_count == 0, results.generate_report()

    def fits(self, axis="Width"):
        assert self.page.evaluate(f"document.documentElement.scroll{axis} <= inner{axis}")
