package io.fedctl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.OnRolledFleet;
import io.fedctl.cli.testkit.Ran;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that is stored, or made for a ticket, has a user's command or its output. */
class SecretsTest extends OnRolledFleet {
    private static final String SECRET = "hunter2";
    private static final String FAILS = "'echo " + SECRET + "; false'";
    private static final String PASSES = "'echo " + SECRET + "'";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "roll a --reason R --before-move " + PASSES + " --before-release " + PASSES + " -- sh -c " + FAILS,
                "roll a --reason R --check=" + SECRET + " -- echo " + SECRET,
                "drain a --timeout 3s --before-move " + FAILS,
                "drain a --timeout 3s --before-release " + FAILS
            })
    void aFailedRunKeepsNeitherItsCommandsNorTheirOutput(String line) throws IOException {
        String namespace = "secrets-" + Integer.toHexString(line.hashCode());
        plane.kubectl("create namespace " + namespace).ok();
        fedctl.with("FEDCTL_HISTORY_NAMESPACE", namespace);
        assertThat(fedctl.run("--dry-run -o markdown " + line).ok())
                .contains("REDACTED")
                .doesNotContain(SECRET);

        Ran run = fedctl.run("-o report " + line);

        assertThat(run.failed()).contains(SECRET);
        List<String> kept = new ArrayList<>(List.of(
                run.out(),
                Checkout.read(home.resolve(
                        ".local/state/fedctl/history/" + run.json().get("id").asText() + ".json"))));
        for (JsonNode data :
                plane.get("/api/v1/namespaces/" + namespace + "/configmaps").findValues("binaryData")) {
            for (JsonNode packed : data) {
                kept.add(new String(
                        new GZIPInputStream(new ByteArrayInputStream(packed.binaryValue())).readAllBytes(), UTF_8));
            }
        }
        assertThat(kept).hasSizeGreaterThan(3).allMatch(text -> text.contains("REDACTED"));
        kept.addAll(List.of(
                plane.get(ControlPlane.CLUSTERS).toString(),
                binding("db").toString(),
                binding("web").toString(),
                fedctl.run("status -o prometheus").ok()));
        assertThat(kept).noneMatch(text -> text.contains(SECRET));
    }

    @ParameterizedTest
    @ValueSource(strings = {"drain a --probe URL", "roll a --reason R --probe=URL -- false"})
    void aProbeIsReportedWithoutItsLoginAndQuery(String line) throws IOException {
        HttpServer shop = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        shop.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        shop.start();
        String address = "127.0.0.1:" + shop.getAddress().getPort() + "/up";
        Ran run;
        try {
            run = fedctl.run(
                    "-o report " + line.replace("URL", "http://ops:" + SECRET + "@" + address + "?key=" + SECRET));
        } finally {
            shop.stop(0);
        }

        String ticket = fedctl.run("history -o markdown " + run.json().get("id").asText())
                .ok();
        assertThat(run.json().at("/probes/0/url").asText()).isEqualTo("http://" + address);
        assertThat(run.err())
                .containsPattern("probe http://" + address + ": [1-9][0-9]* requests, 0 failed, longest gap");
        assertThat(ticket).contains("### Probes", " requests, 0 failed");
        assertThat(List.of(
                        run.out(),
                        run.err(),
                        ticket,
                        plane.get(ControlPlane.CLUSTERS).toString()))
                .noneMatch(text -> text.contains(SECRET));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-o json", "ID", "ID -o report", "ID -o markdown"})
    void theSecretsThatAnEarlierReleaseStoredAreNotShownAgain(String how) {
        String stored = Checkout.read(Checkout.resource("formats/report-v1-roll.json"));
        String id = Json.tryParse(stored).get("id").asText();
        fedctl.file(".local/state/fedctl/history/" + id + ".json", stored);

        assertThat(stored).contains(SECRET);
        assertThat(fedctl.run("history " + how.replace("ID", id)).ok())
                .contains(id, "REDACTED")
                .doesNotContain(SECRET);
    }
}
