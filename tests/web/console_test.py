"""The console's files, and who may use the HTTP port of a server that checks no tokens."""

import shutil
import tempfile
import unittest
from pathlib import Path

from callers import CHARACTERS, PLAY, SECTORS, Http, Socket
from server import ServerTest


class Console(ServerTest):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = Path(tempfile.mkdtemp(prefix="yonder-console-"))
        cls.addClassCleanup(shutil.rmtree, scratch)
        cls.folder = scratch / "console"
        for name in ("console/index.html", "console/assets/app-1f.js", "console/.hidden.txt",
                     "console/tls.key", "outside.txt", "console2/beside.txt"):
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_text(name)
        (cls.folder / "out.txt").symlink_to(scratch / "outside.txt")
        (cls.folder / "beside.txt").symlink_to(scratch / "console2" / "beside.txt")
        cls.serve("dev", "--console", cls.folder, "--allow-hosts", "Ops.example")

    def test_its_address_is_logged(self) -> None:
        self.assertIn(f"console at http://127.0.0.1:{self.server.port('http')}/", self.server.log)

    def test_a_page_has_a_policy_and_is_fetched_again_only_when_it_has_changed(self) -> None:
        http = Http(self.server)
        page = http.ask("GET", "/?x")
        self.assertEqual(page.body, (self.folder / "index.html").read_bytes())
        self.assertEqual(page.headers["Content-Type"], "text/html; charset=utf-8")
        self.assertEqual(page.headers["Cache-Control"], "no-cache")
        self.assertIn("default-src 'none'", page.headers["Content-Security-Policy"])
        self.assertIn("frame-ancestors 'none'", page.headers["Content-Security-Policy"])
        self.assertEqual(http.ask("HEAD", "/").headers["Content-Length"], str(len(page.body)))
        self.assertEqual(http.ask("GET", "/", if_none_match=page.headers["ETag"]).status, 304)
        (self.folder / "index.html").write_text("new")
        self.assertEqual(http.ask("GET", "/", if_none_match=page.headers["ETag"]).body, b"new")

    def test_an_asset_is_kept_for_good(self) -> None:
        asset = Http(self.server).ask("GET", "/assets/app-1f.js")
        self.assertEqual(asset.headers["Content-Type"], "text/javascript; charset=utf-8")
        self.assertIn("immutable", asset.headers["Cache-Control"])

    def test_nothing_else_is_served(self) -> None:
        for path in ("/../outside.txt", "/assets/../../outside.txt", "/%2e%2e/outside.txt",
                     f"/{self.folder.parent}/outside.txt", "/..\\outside.txt", "/out.txt",
                     "/beside.txt", "/.hidden.txt", "/tls.key", "/assets/", f"/{9000 * 'a'}.js"):
            self.assertEqual(Http(self.server).ask("GET", path).status, 404, path[:40])

    def test_a_console_that_was_not_built_says_how_to_build_it(self) -> None:
        moved = self.folder.rename(self.folder.with_name("moved"))
        self.addCleanup(moved.rename, self.folder)
        self.assertIn(b"tools/build-console", Http(self.server).ask("GET", "/").body)

    def test_a_name_that_another_site_pointed_here_is_refused(self) -> None:
        for name, allowed in [("localhost", True), ("127.0.0.1", True), ("ops.EXAMPLE", True),
                              ("other.example", False), ("localhost.other.example", False),
                              ("127.0.0.1.other.example", False)]:
            for listener, path in (("http", SECTORS), ("web", CHARACTERS)):
                with self.subTest(name=name, listener=listener):
                    host = f"{name}:{self.server.port(listener)}"
                    origin = f"http://{host}"
                    answer = Http(self.server, listener).call(path, host=host, origin=origin)
                    self.assertEqual(answer.status, 200 if allowed else 403)
                    player = Socket(self.server, listener, PLAY, None, origin, name)
                    self.assertEqual(player.status, 101 if allowed else 403)
            self.assertEqual(Http(self.server).ask("GET", "/", host=name).status,
                             200 if allowed else 403)

    def test_a_page_of_another_site_or_port_is_refused(self) -> None:
        for origin in ("http://other.example", "http://127.0.0.1:1", "http://localhost", "null"):
            for listener, path in (("http", SECTORS), ("web", CHARACTERS)):
                self.assertEqual(Http(self.server, listener).call(path, origin=origin).status, 403)
                self.assertEqual(Socket(self.server, listener, path, None, origin).status, 403)

    def test_probes_and_metrics_answer_to_any_name(self) -> None:
        for path in ("/healthz", "/readyz", "/metrics"):
            self.assertEqual(Http(self.server).ask("GET", path, host="shard-0:7402").status, 200)


if __name__ == "__main__":
    unittest.main()
