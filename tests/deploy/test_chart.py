"""The Helm chart. Every object that a test reads has first been accepted by an API server."""

import functools
import json
import re
import shutil
import tempfile
import unittest
from pathlib import Path
from typing import Any

from api_server import ApiServer, Refused
from program import COMMIT_SECONDS, PROGRAM, ROOT, objections, output_of, run

CHART = ROOT / "deploy" / "helm" / "yonder"
LEAST = Path(__file__).parent / "values" / "least.yaml"
MOST = Path(__file__).parent / "values" / "most.yaml"
EVERYTHING = f"--values={MOST}"
VARIANTS: list[tuple[str, ...]] = [
    (), (EVERYTHING,), ("--set=tls.gameSecret=game-tls",), ("--set=tls.linkSecret=link-tls",),
    ("--set=networkPolicy.enabled=false,shards.replicas=1,shards.drainWaitSeconds=0",),
    ("--set=content.volume.persistentVolumeClaim.claimName=vale,metrics.scrape=annotations",),
]
WORKLOADS = {"shard": "StatefulSet/yonder-shard", "gateway": "Deployment/yonder-gateway"}
API = ApiServer()


def setUpModule() -> None:
    unittest.addModuleCleanup(API.close)
    API.start()


def documents(*flags: str) -> list[str]:
    text = output_of("helm", "template", "yonder", CHART, f"--values={LEAST}", *flags)
    return re.split(r"^---\n", text, flags=re.MULTILINE)[1:]


@functools.cache
def render(*flags: str) -> dict[str, Any]:
    objects = map(API.judge, documents(*flags))
    return {f"{each['kind']}/{each['metadata']['name']}": each for each in objects}


def refusal(*flags: str, release: str = "yonder") -> str:
    done = run("helm", "template", release, CHART, f"--values={LEAST}", *flags)
    return done.stderr if done.returncode != 0 else ""


def pod(role: str, *flags: str) -> Any:
    return render(*flags)[WORKLOADS[role]]["spec"]["template"]["spec"]


def container(role: str, *flags: str) -> Any:
    (only,) = pod(role, *flags)["containers"]
    return only


def variables(role: str, *flags: str) -> dict[str, str]:
    fields = {"metadata.name": "yonder-shard-0", "status.podIP": "127.0.0.9"}
    return {each["name"]: each.get("value") or fields[each["valueFrom"]["fieldRef"]["fieldPath"]]
            for each in container(role, *flags)["env"]}


def selected(selector: dict[str, str], *flags: str) -> list[str]:
    """The roles whose pods have these labels. Another release's pods never do."""
    assert selector.get("app.kubernetes.io/instance") == "yonder", selector
    return [role for role, name in WORKLOADS.items() if selector.items()
            <= render(*flags)[name]["spec"]["template"]["metadata"]["labels"].items()]


def allowed(role: str, direction: str, *flags: str) -> dict[int, list[str]]:
    """By port, the peers of a role's network policy."""
    def name_of(peer: Any) -> str:
        if "podSelector" in peer:
            return ",".join(selected(peer["podSelector"]["matchLabels"], *flags))
        if "namespaceSelector" in peer:
            return str(peer["namespaceSelector"]["matchLabels"]["kubernetes.io/metadata.name"])
        return str(peer["ipBlock"]["cidr"])

    policy = render(*flags)[f"NetworkPolicy/yonder-{role}"]["spec"]
    assert policy["policyTypes"] == ["Ingress", "Egress"]
    assert selected(policy["podSelector"]["matchLabels"], *flags) == [role]
    return {port["port"]: [name_of(peer) for peer in rule.get("from", rule.get("to", []))] or ["*"]
            for rule in policy[direction] for port in rule["ports"]}


class Chart(unittest.TestCase):
    maxDiff = None

    def mount_secrets(self, role: str, *flags: str) -> Path:
        """A folder with the files that the kubelet would give the pod."""
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        made = root / "made"
        output_of(PROGRAM, "token", "init", made, "--db-password-file", made / "password")
        certificate = ["tls.crt", "tls.key", "ca.crt"]
        secrets = {"player": ["player.trial.secret"], "admin": ["admin.trial.secret"],
                   "link": ["link.secret"], "database": ["password"], "database-ca": ["ca.crt"],
                   **{f"{port}-tls": certificate for port in ("game", "web", "admin", "link")}}
        volumes = {each["name"]: each.get("projected") for each in pod(role, *flags)["volumes"]}
        for mount in container(role, *flags)["volumeMounts"]:
            if not volumes[mount["name"]]:
                continue
            self.assertEqual(volumes[mount["name"]]["defaultMode"], 0o440)
            folder = root / mount["mountPath"].lstrip("/")
            folder.mkdir(parents=True)
            for source in (each["secret"] for each in volumes[mount["name"]]["sources"]):
                whole = [{"key": key, "path": key} for key in secrets[source["name"]]]
                for item in source.get("items", whole):
                    self.assertIn(item["key"], secrets[source["name"]])
                    shutil.copy(made / item["key"], folder / item["path"])
        return root

    def test_it_passes_lint(self) -> None:
        for flags in VARIANTS:
            self.assertIn("0 chart(s) failed", output_of(
                "helm", "lint", "--strict", CHART, f"--values={LEAST}", *flags))

    def test_it_installs_upgrades_and_rolls_back(self) -> None:
        notes = API.helm("install", "vale", CHART, f"--values={LEAST}")
        self.addCleanup(API.helm, "uninstall", "vale")
        self.assertIn("exec vale-yonder-shard-0 -- yonder ctl sectors", notes)
        self.assertNotIn("WARNING", notes)
        upgrade = ["upgrade", "vale", str(CHART), f"--values={LEAST}", EVERYTHING]
        self.assertNotIn("WARNING", API.helm(*upgrade))
        self.assertIn("in the clear", API.helm(*upgrade, "--set=tls.gameSecret="))
        self.assertIn("in the clear", API.helm(*upgrade, "--set=tls.webSecret="))
        API.helm("rollback", "vale", "1")
        shards = API.call("/apis/apps/v1/namespaces/game/statefulsets/vale-yonder-shard")
        self.assertEqual(json.loads(shards)["spec"]["replicas"], 2)

    def test_the_api_server_refuses_a_wrong_field_and_a_lax_pod(self) -> None:
        (shards,) = (each for each in documents() if "\nkind: StatefulSet" in each)
        with self.assertRaisesRegex(Refused, "unknown field"):
            API.judge(shards.replace("readinessProbe", "readyProbe"))
        with self.assertRaisesRegex(Refused, "restricted"):
            API.judge(shards.replace("runAsNonRoot: true", "runAsNonRoot: false"))

    def test_the_program_accepts_each_pods_settings_and_keys(self) -> None:
        for flags in VARIANTS:
            for role in WORKLOADS:
                with self.subTest(role=role, flags=flags):
                    settings, root = variables(role, *flags), self.mount_secrets(role, *flags)
                    self.assertEqual(settings["YONDER_ROLE"], role)
                    arguments = container(role, *flags)["args"]
                    self.assertEqual(objections(arguments, settings, root), "")

    def test_each_pod_sees_only_the_secrets_that_it_needs(self) -> None:
        def files(role: str) -> list[str]:
            root = self.mount_secrets(role, EVERYTHING)
            return [file.name for file in root.glob(f"keys/{role}/*")]

        both = ["admin.trial.secret", "link.secret"]
        self.assertCountEqual(files("shard"), [*both, "tls.link.crt", "tls.link.key"])
        self.assertCountEqual(files("gateway"), [
            *both, "player.trial.secret", "ca.crt", "tls.web.crt", "tls.web.key",
            "tls.game.crt", "tls.game.key", "tls.admin.crt", "tls.admin.key"])
        self.assertFalse([name for name in render(EVERYTHING) if name.startswith("Secret/")])

    def test_a_port_speaks_tls_when_its_secret_is_named(self) -> None:
        def ports(*flags: str) -> list[str | None]:
            return [variables(role, *flags).get("YONDER_TLS") for role in ("shard", "gateway")]

        self.assertEqual(ports(), [None, None])
        self.assertEqual(ports("--set=tls.gameSecret=game-tls"), [None, "game"])
        self.assertEqual(ports(EVERYTHING), ["link", "game,web,admin,link"])

    def test_a_missing_value_fails_with_a_sentence(self) -> None:
        for value in ("keys.playerSecret", "keys.adminSecret", "keys.linkSecret",
                      "database.passwordSecret", "database.host", "image.repository"):
            self.assertIn(f"Set {value} to ", refusal(f"--set={value}="))
        self.assertIn("Set database.caSecret to ", refusal("--set=database.sslMode=verify-full"))
        self.assertIn("Set content.volume to ", refusal("--set=content.path=vale"))
        self.assertIn("Set metrics.from to ",
                      refusal("--set=metrics.scrape=annotations", "--set-json=metrics.from=[]"))

    def test_a_wrong_value_is_refused_by_name(self) -> None:
        for setting, word in [("database.password=x", "password"), ("shards.replica=3", "replica"),
                              ("database.host=db password=x", "host"),
                              ("shards.replicas=0", "replicas"), ("logs.format=xml", "format"),
                              ("content.path=../keys", "path"),
                              ("gateways.autoscaling.minReplicas=9", "maxReplicas"),
                              ("gateways.resources.requests.cpu=null", "requests.cpu")]:
            self.assertIn(word, refusal(f"--set={setting}"), setting)
        self.assertIn("at most 46", refusal(release="a" * 40))
        self.assertEqual(refusal(release="a" * 39), "")

    def test_pods_are_unprivileged(self) -> None:
        for role in WORKLOADS:
            self.assertTrue(container(role)["securityContext"]["readOnlyRootFilesystem"])
            self.assertEqual(pod(role)["securityContext"]["fsGroup"], 10001)
            self.assertIs(pod(role)["automountServiceAccountToken"], False)
            self.assertIs(pod(role)["enableServiceLinks"], False)

    def test_only_readiness_depends_on_the_database(self) -> None:
        for role in WORKLOADS:
            probes = [container(role)[f"{kind}Probe"]["httpGet"]
                      for kind in ("startup", "liveness", "readiness")]
            self.assertEqual([(probe["path"], probe["port"]) for probe in probes],
                             [("/healthz", "http"), ("/healthz", "http"), ("/readyz", "http")])

    def test_named_ports_are_where_the_program_listens(self) -> None:
        for role in WORKLOADS:
            for port in container(role)["ports"]:
                self.assertEqual(variables(role)[f"YONDER_{port['name'].upper()}"],
                                 f"0.0.0.0:{port['containerPort']}")

    def test_only_the_ports_for_players_are_exposed(self) -> None:
        services = [each["spec"] for each in render(EVERYTHING).values()
                    if each["kind"] == "Service"]
        self.assertCountEqual(
            [(selected(spec["selector"], EVERYTHING), port["targetPort"], spec["type"])
             for spec in services for port in spec["ports"]],
            [(["gateway"], "game", "LoadBalancer"), (["gateway"], "web", "LoadBalancer"),
             (["gateway"], "admin", "ClusterIP"), (["gateway"], "http", "ClusterIP"),
             (["shard"], "http", "ClusterIP")])

    def test_shards_keep_their_names_and_have_time_to_drain(self) -> None:
        self.assertEqual(variables("shard")["YONDER_NAME"], "yonder-shard-0")
        self.assertEqual(variables("shard")["YONDER_ADVERTISE"], "127.0.0.9")
        self.assertEqual(variables("shard", EVERYTHING)["YONDER_DRAIN_WAIT"], "90")
        for flags in VARIANTS:
            wait = int(variables("shard", *flags)["YONDER_DRAIN_WAIT"])
            self.assertGreater(pod("shard", *flags)["terminationGracePeriodSeconds"],
                               wait + COMMIT_SECONDS)

    def test_pods_go_one_at_a_time(self) -> None:
        for role in WORKLOADS:
            budget = render()[f"PodDisruptionBudget/yonder-{role}"]["spec"]
            self.assertEqual(budget["maxUnavailable"], 1)
            self.assertEqual(selected(budget["selector"]["matchLabels"]), [role])
        shards, gateways = (render()[name]["spec"] for name in WORKLOADS.values())
        self.assertEqual(shards["updateStrategy"]["type"], "RollingUpdate")
        self.assertEqual(gateways["strategy"]["rollingUpdate"]["maxUnavailable"], 0)

    def test_gateways_can_be_upgraded_ahead_of_shards(self) -> None:
        ahead = "--set=image.tag=v2,shards.imageTag=v1"
        self.assertEqual(container("gateway", ahead)["image"], "example.com/vale:v2")
        self.assertEqual(pod("shard", ahead), pod("shard", "--set=image.tag=v1"))

    def test_the_default_tag_is_the_programs_version(self) -> None:
        tag = container("shard")["image"].partition(":")[2]
        self.assertIn(tag, output_of(PROGRAM, "--version").split())

    def test_pods_request_cpu_and_have_no_limit_on_it(self) -> None:
        for role in WORKLOADS:
            resources = container(role)["resources"]
            self.assertCountEqual(resources["requests"], ["cpu", "memory"])
            self.assertCountEqual(resources["limits"], ["memory"])

    def test_either_the_autoscaler_or_the_chart_counts_gateways(self) -> None:
        target = render()["HorizontalPodAutoscaler/yonder-gateway"]["spec"]["scaleTargetRef"]
        self.assertEqual(f"{target['kind']}/{target['name']}", WORKLOADS["gateway"])
        (gateways,) = (each for each in documents() if "\nkind: Deployment" in each)
        self.assertNotIn("replicas:", gateways)
        self.assertNotIn("HorizontalPodAutoscaler/yonder-gateway", render(EVERYTHING))
        self.assertEqual(render(EVERYTHING)[WORKLOADS["gateway"]]["spec"]["replicas"], 3)

    def test_by_default_only_players_come_in_and_only_gateways_reach_shards(self) -> None:
        self.assertEqual(allowed("shard", "ingress"), {7403: ["gateway"]})
        self.assertEqual(allowed("gateway", "ingress"), {7400: ["*"], 7404: ["*"]})
        self.assertEqual(allowed("shard", "egress"), {53: ["*"], 5432: ["*"]})
        self.assertEqual(allowed("gateway", "egress"), {53: ["*"], 5432: ["*"], 7403: ["shard"]})

    def test_each_list_of_peers_opens_its_own_port(self) -> None:
        self.assertEqual(allowed("gateway", "ingress", EVERYTHING), {
            7400: ["192.0.2.0/26"], 7401: ["192.0.2.64/26"], 7402: ["192.0.2.128/26"],
            7404: ["192.0.2.0/26"]})
        self.assertEqual(allowed("shard", "ingress", EVERYTHING),
                         {7403: ["gateway"], 7402: ["192.0.2.128/26"]})
        self.assertEqual(allowed("shard", "egress", EVERYTHING),
                         {53: ["*"], 6432: ["192.0.2.192/26"], 443: ["*"]})

    def test_annotations_name_the_http_port_and_let_prometheus_in(self) -> None:
        flags = ("--set=metrics.scrape=annotations", "--set=shards.podAnnotations.team=world")
        scrape = {"prometheus.io/scrape": "true", "prometheus.io/port": "7402"}
        for role, expected in [("shard", scrape | {"team": "world"}), ("gateway", scrape)]:
            metadata = render(*flags)[WORKLOADS[role]]["spec"]["template"]["metadata"]
            self.assertEqual(metadata["annotations"], expected)
            self.assertEqual(allowed(role, "ingress", *flags)[7402], ["monitoring"])

    def test_a_pod_monitor_selects_both_roles_and_lets_prometheus_in(self) -> None:
        # The operator's own definition is not at hand, so this one takes any field.
        API.define("monitoring.coreos.com", "PodMonitor")
        flags = ("--set=metrics.scrape=podMonitor,metrics.labels.release=stack",)
        monitor = render(*flags)["PodMonitor/yonder"]
        self.assertEqual(monitor["metadata"]["labels"]["release"], "stack")
        self.assertEqual(selected(monitor["spec"]["selector"]["matchLabels"], *flags), [*WORKLOADS])
        (endpoint,) = monitor["spec"]["podMetricsEndpoints"]
        for role in WORKLOADS:
            ports = {port["name"]: port["containerPort"] for port in container(role)["ports"]}
            self.assertEqual(allowed(role, "ingress", *flags)[ports[endpoint["port"]]],
                             ["monitoring"])

    def test_every_server_reads_its_content_from_the_volume_if_there_is_one(self) -> None:
        for role in WORKLOADS:
            self.assertNotIn("YONDER_WORLD", variables(role))
            self.assertEqual(variables(role, EVERYTHING)["YONDER_WORLD"], "/content/current/vale")
            self.assertIn({"name": "content", "mountPath": "/content", "readOnly": True},
                          container(role, EVERYTHING)["volumeMounts"])
            self.assertEqual(pod(role, EVERYTHING)["initContainers"][0]["name"], "fetch")

    def test_shards_can_write_recordings(self) -> None:
        self.assertIn({"name": "recordings", "mountPath": variables("shard")["YONDER_RECORDINGS"]},
                      container("shard")["volumeMounts"])

    def test_the_console_answers_to_the_admin_services_name(self) -> None:
        settings = variables("gateway", EVERYTHING)
        self.assertIn("Service/yonder-admin", render(EVERYTHING))
        self.assertLess({"yonder-admin", "console.example.com"},
                        set(settings["YONDER_ALLOW_HOSTS"].split(",")))
        self.assertEqual(settings["YONDER_ALLOW_ORIGINS"], "https://play.example.com")
