"""Real servers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent.parent
BIN = Path(sys.executable).parent
NEO4J_JARS = ROOT / "build/neo4j"
NEO4J_PASSWORD = "only-for-tests"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name):
    return shutil.which(name, path=f"{ROOT / 'build/servers/bin'}{os.pathsep}{os.environ['PATH']}")


class Server:
    def __init__(self, command, folder, port, *, health=None, environment=None):
        self.port, self.url = port, f"http://127.0.0.1:{port}"
        self._command, self._folder, self._health = list(map(str, command)), folder, health
        self._environment = os.environ | (environment or {})
        self._log = folder / f"server-{port}.log"

    def __enter__(self):
        return self.launch().wait()

    def __exit__(self, *_):
        self.kill()

    def launch(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._folder, env=self._environment, stdout=log, stderr=log, start_new_session=True
            )
        return self

    def wait(self, seconds=400):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError, httpx.HTTPError):
                socket.create_connection(("127.0.0.1", self.port)).close()
                if not self._health or httpx.get(self.url + self._health, trust_env=False).is_success:
                    return self
            time.sleep(0.2)
        self.kill()
        raise RuntimeError(f"{self._command[0]} did not start:\n{self.log()[-4000:]}")

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def log(self):
        return self._log.read_text(errors="replace")


class RasaServer(Server):
    def __init__(self, project, *options, environment=None, binaries=BIN):
        port = free_port()
        command = [binaries / "rasa", "run", "-i", "127.0.0.1", "-p", port, "--enable-api", *options]
        super().__init__(command, project, port, health="/", environment=environment)
        self.client = httpx.Client(base_url=self.url, timeout=300, trust_env=False)

    def send(self, sender, text):
        return self.client.post("/webhooks/rest/webhook", json={"sender": sender, "message": text}).json()

    def say(self, sender, text):
        return [message["text"] for message in self.send(sender, text) if "text" in message]

    def tracker(self, sender):
        return self.client.get(f"/conversations/{sender}/tracker").json()


def rasa(project, *arguments, binaries=BIN, **options):
    done = subprocess.run([binaries / "rasa", *arguments], cwd=project, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def neo4j_server(home):
    port = free_port()
    settings = {
        "server.bolt.listen_address": f"127.0.0.1:{port}",
        "server.bolt.advertised_address": f"127.0.0.1:{port}",
        "server.bolt.enabled": "true",
        "server.http.enabled": "false",
        "dbms.usage_report.enabled": "false",
        "server.memory.pagecache.size": "512m",
        "db.tx_log.preallocate": "false",
    }
    (home / "neo4j.conf").write_text("".join(f"{key}={value}\n" for key, value in settings.items()))
    command = ["java", "-Xmx1g", "-cp", f"{NEO4J_JARS}/*", "org.neo4j.server.CommunityEntryPoint"]
    return Server([*command, f"--home-dir={home}", f"--config-dir={home}", "--console-mode"], home, port)


def set_neo4j_password(server):
    import neo4j

    with neo4j.GraphDatabase.driver(f"bolt://127.0.0.1:{server.port}", auth=("neo4j", "neo4j")) as driver:
        change = "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new"
        driver.execute_query(change, new=NEO4J_PASSWORD, database_="system")


@contextmanager
def mock_server(answer):
    """`answer(path, headers, body)` gives a status, a body, and optionally the length to claim for it."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, *length = answer(
                self.path, self.headers, self.rfile.read(int(self.headers["content-length"] or 0))
            )
            with suppress(OSError):
                self.send_response(status)
                self.send_header("content-type", "application/json")
                self.send_header("content-length", str(length[0] if length else len(body)))
                self.end_headers()
                self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
