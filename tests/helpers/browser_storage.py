"""Ways to read and set what the app has stored in a browser, and to export and import it."""

import json
from urllib.parse import urlencode

_READ = """async () => {
    const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await outcome(indexedDB.open("cogsweeper"));
    const records = database.transaction("work").objectStore("work");
    const [keys, values] = await Promise.all([outcome(records.getAllKeys()), outcome(records.getAll())]);
    database.close();
    const blobs = new Map();
    JSON.stringify(values, (_, value) => (value instanceof Blob && blobs.set(value), value));
    for (const blob of blobs.keys()) {
        const bytes = new Uint8Array(await blob.arrayBuffer());
        const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
        blobs.set(blob, { base64, name: blob.name, type: blob.type });
    }
    return JSON.stringify(keys.map((key, index) => [key, values[index]]), (_, value) => blobs.get(value) ?? value);
}"""
_WRITE = """([text, version]) => new Promise((resolve) => {
    const records = JSON.parse(text, (_, value) => {
        if (typeof value?.base64 !== "string") return value;
        const bytes = [Uint8Array.from(atob(value.base64), (letter) => letter.charCodeAt(0))];
        return value.name ? new File(bytes, value.name, value) : new Blob(bytes, value);
    });
    const opening = indexedDB.open("cogsweeper", version);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("work");
        for (const [key, value] of records) store.put(value, key);
    };
    opening.onsuccess = () => resolve();
})"""


def records_of(page):
    """The database's records as [key, value], with each file written out as its `base64`, `name` and `type`."""
    return json.loads(page.evaluate(_READ))


def stored_work(page):
    """The database's records by part and key."""
    work = {}
    for key, value in records_of(page):
        if isinstance(key, list):
            work.setdefault(key[0], {})[key[1]] = value
    return work


def store_as_version(version, page, records):
    """Write what `records_of` gave. The page keeps the database open, as a tab of that release would."""
    page.evaluate(_WRITE, [json.dumps(records), version])


def rest(page):
    """Wait until the moves that were asked for are made and stored."""
    page.locator("body[data-started]:not([data-storing]) #game:not([data-moving])").wait_for(state="attached")


def second_tab(page, place=""):
    other = page.context.new_page()
    other.goto(page.url.partition("#")[0] + place)
    rest(other)
    return other


def follow_link(page, **texts):
    page.evaluate("query => location.hash = `analyse?${query}`", urlencode(texts))
    page.wait_for_url("**/#analyse")


def rule_files_of(page):
    rest(page)
    return {file["name"]: file["text"] for file in stored_work(page).get("analyse", {}).get("ruleFiles", [])}


def export_work(page):
    page.click("#open-my-work")
    with page.expect_download() as saving:
        page.click("#work-export")
    page.click("#my-work [name=close]")
    return saving.value.path().read_text()


def import_work(page, text):
    """Returns what the app says of it."""
    page.set_input_files("#work-file", {"name": "mine.json", "mimeType": "application/json", "buffer": text.encode()})
    page.locator('#my-work[open][aria-busy="false"]').wait_for()
    said = page.inner_text("#work-notice")
    page.click("#my-work [name=close]")
    rest(page)
    return said
