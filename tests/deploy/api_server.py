"""Kubernetes' own API server on loopback, with no nodes: it judges objects, and runs none."""

import json
import secrets
import socket
import ssl
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from program import output_of

NAMESPACE = "game"


class Refused(AssertionError):
    pass


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        ports = [listener.getsockname()[1] for listener in held]
    return ports


class ApiServer(ExitStack):
    def start(self) -> None:
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.token = secrets.token_hex(16)
        self.port, etcd_port, peer_port = free_ports(3)
        self.processes: list[subprocess.Popen[bytes]] = []
        self.start_processes(f"http://127.0.0.1:{etcd_port}", f"http://127.0.0.1:{peer_port}")
        self.wait_until_ready()
        labels = {"pod-security.kubernetes.io/warn": "restricted"}
        namespace = {"metadata": {"name": NAMESPACE, "labels": labels}}
        self.call("/api/v1/namespaces", json.dumps(namespace))

    def judge(self, document: str) -> Any:
        """The object with its defaults. A warning, as from pod security, counts as a refusal."""
        head = dict(line.split(": ", 1) for line in document.splitlines()
                    if line.startswith(("apiVersion: ", "kind: ")))
        group = "api" if head["apiVersion"] == "v1" else "apis"
        plural = (head["kind"].lower() + "s").replace("policys", "policies")
        path = f"/{group}/{head['apiVersion']}/namespaces/{NAMESPACE}/{plural}"
        return json.loads(self.call(f"{path}?dryRun=All&fieldValidation=Strict", document))

    def define(self, group: str, kind: str) -> None:
        """A custom resource, of the version v1, that may hold anything."""
        plural = kind.lower() + "s"
        anything = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
        version = {"name": "v1", "served": True, "storage": True,
                   "schema": {"openAPIV3Schema": anything}}
        self.call("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", json.dumps({
            "metadata": {"name": f"{plural}.{group}"},
            "spec": {"group": group, "scope": "Namespaced", "versions": [version],
                     "names": {"kind": kind, "plural": plural}}}))
        self.wait_until_ready(f"/apis/{group}/v1/{plural}")

    def helm(self, *arguments: str | Path) -> str:
        return output_of(
            "helm", *arguments, f"--namespace={NAMESPACE}", HOME=str(self.folder),
            HELM_KUBEAPISERVER=f"https://127.0.0.1:{self.port}", HELM_KUBETOKEN=self.token,
            HELM_KUBECAFILE=str(self.folder / "apiserver.crt"))

    def call(self, path: str, body: str = "") -> str:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/yaml"}
        request = urllib.request.Request(
            f"https://127.0.0.1:{self.port}{path}", body.encode() or None, headers)
        trust = ssl.create_default_context(cafile=self.folder / "apiserver.crt")
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust))
        try:
            with opener.open(request, timeout=60) as answer:
                if warning := answer.headers["Warning"]:
                    raise Refused(warning)
                return str(answer.read(), "utf-8")
        except urllib.error.HTTPError as error:
            raise Refused(error.read().decode()) from None

    def start_processes(self, etcd: str, peer: str) -> None:
        key = self.folder / "accounts.key"
        output_of("openssl", "ecparam", "-genkey", "-noout", "-name", "prime256v1", "-out", key)
        (self.folder / "tokens").write_text(f"{self.token},test,test,system:masters\n")
        self.spawn("etcd", "--unsafe-no-fsync", "--log-level=error",
                   f"--listen-client-urls={etcd}", f"--advertise-client-urls={etcd}",
                   f"--listen-peer-urls={peer}", f"--initial-advertise-peer-urls={peer}",
                   f"--initial-cluster=default={peer}")
        self.spawn("kube-apiserver", f"--etcd-servers={etcd}", f"--secure-port={self.port}",
                   "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1",
                   "--endpoint-reconciler-type=none", "--service-cluster-ip-range=127.1.0.0/24",
                   "--cert-dir=.", "--token-auth-file=tokens", "--authorization-mode=RBAC",
                   "--service-account-issuer=test", f"--service-account-key-file={key}",
                   f"--service-account-signing-key-file={key}")

    def spawn(self, *command: str) -> None:
        with open(self.folder / "log", "ab") as log:
            process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
        self.processes.append(self.enter_context(process))
        self.callback(process.kill)

    def wait_until_ready(self, path: str = "/readyz") -> None:
        deadline = time.monotonic() + 180
        while time.monotonic() < deadline and all(p.poll() is None for p in self.processes):
            try:
                self.call(path)
                return
            except (OSError, Refused):
                time.sleep(0.2)
        log = (self.folder / "log").read_text(errors="replace")
        raise AssertionError(f"the API server did not start:\n{log[-3000:]}")
