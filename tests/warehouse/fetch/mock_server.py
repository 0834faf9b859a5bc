"""A stand-in for figshare and for plain download sites, on 127.0.0.1, that misbehaves to order."""

import hashlib
import json
import re
import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

LARGEST_PAGE = 2
HUMAN_CHECK = b"\n<!DOCTYPE html><html><body>Confirm that you are human</body></html>"
BUSY = {"202": 202, "404": 404, "429": 429, "503": 503}


class Site:
    """`faults[path]` lists what goes wrong with the next requests for it, one fault each."""

    def __init__(self, address):
        self.address = address
        self.files, self.articles = {}, defaultdict(list)
        self.faults, self.requests = defaultdict(list), []
        self.closing = threading.Event()

    def serve(self, name, content):
        self.files[f"/{name}"] = content
        return f"{self.address}/{name}"

    def publish(self, article, name, content):
        """Adds a file to an article, and returns the path that its download is redirected to."""
        number = len(self.files) + 1
        self.serve(f"storage/{number}", content)
        self.articles[article].append(
            {
                "id": number,
                "name": name,
                "size": len(content),
                "download_url": f"{self.address}/files/{number}",
                "computed_md5": hashlib.md5(content).hexdigest(),
                "is_link_only": False,
            }
        )
        return f"/storage/{number}"

    def ranges_asked(self, path):
        return [asked for requested, asked in self.requests if requested == path]


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body)

    def do_GET(self):
        site, url = self.server.site, urlsplit(self.path)
        site.requests.append((url.path, self.headers.get("Range")))
        fault = site.faults[url.path].pop(0) if site.faults[url.path] else None
        if fault in BUSY:
            self.answer(BUSY[fault], Retry_After=7 if fault == "429" else None)
        elif fault in ("html", "empty"):
            self.answer(200, HUMAN_CHECK if fault == "html" else b"", Content_Type="text/csv")
        elif article := re.fullmatch(r"/v2/articles/(\d+)/files", url.path):
            start = (int(parse_qs(url.query)["page"][0]) - 1) * LARGEST_PAGE
            page = site.articles[int(article[1])][start : start + LARGEST_PAGE]
            self.answer(200, json.dumps(page).encode())
        elif url.path.startswith("/files/"):
            self.answer(302, Location=url.path.replace("files", "storage"))
        else:
            self.send_file(site, site.files[url.path], fault)

    def send_file(self, site, content, fault):
        etag = f'"{hashlib.sha1(content).hexdigest()}"'
        asked = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        resumes = asked and fault != "no ranges" and self.headers.get("If-Range", etag) == etag
        start = int(asked[1]) if resumes and fault != "wrong range" else 0
        if start >= len(content):
            return self.answer(416)
        body = content[start:]
        headers = {"ETag": None if fault == "cut, no etag" else etag, "Content_Length": len(body)}
        if resumes:
            headers["Content_Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
        if fault in ("cut", "stall", "quiet cut", "cut, no etag"):
            body = body[: len(body) // 2]
        if fault in ("quiet cut", "too long"):
            headers["Content_Length"] = None
        if fault == "too long":
            body *= 3
        if fault == "corrupt":
            body = body[:600] + bytes([body[600] ^ 1]) + body[601:]
        self.answer(206 if resumes else 200, body, **headers)
        return site.closing.wait(30) if fault == "stall" else None


@contextmanager
def running_site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.site = Site(f"http://127.0.0.1:{server.server_port}")
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server.site
        finally:
            server.site.closing.set()
            server.shutdown()
            thread.join()
