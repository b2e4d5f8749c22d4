"""The back office of a casino against that of one with a tenth of its rounds: lists, filters and searches."""

import html
import re
import time
from collections.abc import Iterator
from statistics import median

import httpx

from benchmarks.servers import Env
from tests.support.services import Casino

REPEATS = 5
MOST_MS, MOST_GROWTH = 300, 2


def pages(browser: httpx.Client) -> Iterator[tuple[str, str]]:
    """Each with a name that is the same in both casinos."""
    yield "dashboard", "/admin/"
    yield "dashboard, a year", f"/admin/?first={time.strftime('%Y-%m-%d', time.gmtime(time.time() - 364 * 86_400))}"
    yield "statement", "/admin/statement/"
    played = re.search(r"/admin/wallet/round/([\w-]+)/change/", browser.get("/admin/wallet/round/").text)
    yield "a round", played[0]
    quoted = {"round": played[1], "hash": re.search(r"\b[0-9a-f]{64}\b", browser.get(played[0]).text)[0]}
    quoted |= {"number": "777", "name": "layer 12", "nothing": "no such thing"}
    yield from ((f"find {what}", f"/admin/search/?q={text}") for what, text in quoted.items())
    for listing in sorted(set(re.findall(r'href="(/admin/\w+/\w+/)"', browser.get("/admin/").text))):
        name, page = listing.split("/")[3], browser.get(listing).text
        yield name, listing
        for query in map(html.unescape, sorted(set(re.findall(r'href="(\?\w+=[^"]+)"', page)))):
            yield f"{name} {re.sub('before=.*', 'older', query[1:])}", listing + query
        if 'id="searchbar"' in page:
            yield from ((f"{name} search {what}", f"{listing}?q={text}") for what, text in quoted.items())
    for name in "round", "entry":
        yield f"{name} of a player", f"/admin/wallet/{name}/?player=7"


def signed_in(casino: Casino, user: str, password: str) -> httpx.Client:
    browser = httpx.Client(base_url=casino.url, trust_env=False, follow_redirects=True, timeout=120)
    form = {"username": user, "password": password, "csrfmiddlewaretoken": browser.get("/admin/").cookies["csrftoken"]}
    assert "Turnover" in browser.post("/admin/login/", data=form).text
    return browser


def compare(small: httpx.Client, large: httpx.Client) -> list[tuple[str, float, float]]:
    """The two take turns, so that the machine's moods fall on both."""
    rows, addresses = [], dict(pages(small))
    for name, address in pages(large):
        turns = [(small.get(addresses[name]), large.get(address)) for _ in range(REPEATS)]
        took = [
            median(sum(step.elapsed.total_seconds() for step in (*r.history, r.raise_for_status())) for r in responses)
            for responses in zip(*turns, strict=True)
        ]
        rows.append((name, took[0] * 1e3, took[1] * 1e3))
    return rows


def time_export(casino: Casino, browser: httpx.Client) -> None:
    def megabytes() -> float:
        with open(f"/proc/{casino.process.pid}/status") as status:
            return int(re.search(r"VmHWM:\s+(\d+)", status.read())[1]) / 1024

    began, before = time.perf_counter(), megabytes()
    with browser.stream("GET", "/admin/export/rounds.csv") as response:
        rows = sum(chunk.count(b"\n") for chunk in response.iter_bytes()) - 1
    print(
        f"  export of {rows:,} rounds: {time.perf_counter() - began:.0f} s, peak {before:.0f} to {megabytes():.0f} MB"
    )


def measure(envs: list[Env], password: str) -> None:
    with Casino(envs[0]) as small, Casino(envs[1]) as large:
        for user in "owner", "superuser":
            browsers = [signed_in(casino, user, password) for casino in (small, large)]
            rows = compare(*browsers)
            failing = [row for row in rows if row[2] > min(MOST_MS, MOST_GROWTH * row[1])]
            notable = [rows[0], max(rows, key=lambda row: row[2]), max(rows, key=lambda row: row[2] / row[1])]
            print(f"  {user}: {len(rows)} pages, {len(failing)} too slow. The dashboard, the slowest, the most slowed:")
            for name, few, many in notable + failing:
                print(f"    {name:36}{few:7.0f} ms {many:7.0f} ms {many / few:5.2f}x", flush=True)
        time_export(large, browsers[1])
