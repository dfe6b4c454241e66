"""Hosts for the built static site."""

import json
import subprocess
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue

import psutil

_ENGINE_PAGE = b"""<script type="module">
    const worker = new Worker("static/worker.js", { type: "module" });
    worker.onmessage = async ({ data: { isReady, reply, failure } }) => {
        if (!isReady && !reply && !failure) return;
        const outcome = failure ? [500, JSON.stringify({ error: failure })] : (reply ?? null);
        const next = await fetch("next-request", { method: "POST", body: JSON.stringify(outcome) });
        worker.postMessage(await next.json());
    };
</script>"""
_RELAY = b"""
    onmessage = async ({ data: { name, body, language } }) => {
        const response = await fetch(`../api/${name}`, { method: "POST", headers: { "x-language": language }, body });
        postMessage({ reply: [response.status, await response.text()] });
    };
    postMessage({ isReady: true });
"""


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _QuietServer(ThreadingHTTPServer):
    request_queue_size = 100  # A page asks for all its scripts at once, and a refused connection waits a second.

    def handle_error(self, *_):
        """A page that is closed or reloaded hangs up on its requests."""


@contextmanager
def _listening(handler):
    with _QuietServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def hosting(folder):
    """A plain static host, which sends no headers of ours."""
    return _listening(partial(_QuietFiles, directory=folder))


class _Engine:
    """Passes requests to the page that holds the running worker, one at a time."""

    def __init__(self, patience_seconds):
        self.requests = Queue()
        self.replies = Queue()
        self._turn = threading.Lock()
        self._patience_seconds = patience_seconds

    def ask(self, request):
        with self._turn:
            self.requests.put(request)
            return self.replies.get(timeout=self._patience_seconds)


class _Handler(_QuietFiles):
    def __init__(self, engine, *arguments, **options):
        self.engine = engine
        super().__init__(*arguments, **options)

    def body(self):
        return self.rfile.read(int(self.headers["content-length"])).decode()

    def send(self, content, media_type="application/json", status=200):
        self.send_response(status)
        self.send_header("content-type", media_type)
        self.send_header("content-length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


class _ForTheEngine(_Handler):
    def do_GET(self):
        if self.path.endswith("/"):
            self.send(_ENGINE_PAGE, "text/html")
        else:
            super().do_GET()

    def do_POST(self):
        """Takes the reply to the last request, and waits to give the next."""
        if reply := json.loads(self.body()):
            self.engine.replies.put(reply)
        self.send(json.dumps(self.engine.requests.get()).encode())


class _ForVisitors(_Handler):
    def do_GET(self):
        if self.path.endswith("/static/worker.js"):
            self.send(_RELAY, "text/javascript")
        elif self.path.endswith("/offline.js"):
            self.send_error(404)  # It would copy the whole site into the browser on each visit.
        else:
            super().do_GET()

    def do_POST(self):
        request = {"name": self.path.partition("/api/")[2], "body": self.body(), "language": self.headers["x-language"]}
        status, reply = self.engine.ask(request)
        self.send(reply.encode(), status=status)


@contextmanager
def hosting_with_a_started_engine(folder, browser_command, patience_seconds):
    """A host on which every visit shares one worker, since starting Pyodide takes longer than most tests.

    That is the site's own `worker.js`, which runs in a browser of its own. A visitor gets the rest of the site as it
    was built, and in that file's place a script which relays each request to it.
    """
    engine = _Engine(patience_seconds)
    with (
        _listening(partial(_ForTheEngine, engine, directory=folder)) as engine_url,
        _listening(partial(_ForVisitors, engine, directory=folder)) as url,
        subprocess.Popen([*browser_command, f"{engine_url}/"], stderr=subprocess.DEVNULL) as browser,
    ):
        try:
            yield f"{url}/"
        finally:
            # Debian's command is a script, which does not pass a signal on to the browser that it has started.
            for process in psutil.Process(browser.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            browser.kill()
